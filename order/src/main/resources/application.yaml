spring:
  application.name: order
  config.import: classpath:stampede-common.yaml, classpath:stampede-chassis.yaml

server.port: 8085

order.intake:
  batch-size: 1000
  pause: 150ms
  reclaim-after: 3s

---
spring.config.activate.on-profile: dev
# Or another instance would take over the entries that you are stepping through.
order.intake.reclaim-after: 1m
