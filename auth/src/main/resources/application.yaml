spring:
  application.name: auth
  config.import: classpath:stampede-common.yaml, classpath:stampede-chassis.yaml

server.port: 8081

auth.tokens:
  access-life: 15m
  refresh-life: 30d
  reuse-grace: 10s

# The demo's SMTP server logs each start and stop.
logging.level.org.subethamail: warn
