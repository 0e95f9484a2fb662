spring:
  application.name: catalog
  config.import: classpath:stampede-common.yaml, classpath:stampede-chassis.yaml

server.port: 8082

catalog.cache:
  ttl: 10m
  lease: 2s
  local-life: 500ms
  local-size: 2000
  max-mysql-reads: 6

---
# A document of its own, to override the imports. Here a slow Redis is better left out than waited for.
spring.data.redis.timeout: 500ms
