spring:
  application.name: catalog
  config.import: classpath:stampede-common.yaml, classpath:stampede-chassis.yaml

server.port: 8082
