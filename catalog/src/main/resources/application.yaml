spring:
  application.name: catalog
  config.import: classpath:stampede-common.yaml, classpath:stampede-chassis.yaml

server.port: 8082

# It warns that Java's vector API is off, which only searches by similarity would use.
logging.level.org.apache.lucene: error

catalog.cache:
  ttl: 10m
  lease: 2s
  local-life: 500ms
  local-size: 2000
  max-mysql-reads: 6

---
# A second YAML document, because only that overrides the imports. The catalog skips a slow Redis and reads MySQL.
spring.data.redis.timeout: ${catalog.cache.redis-timeout:500ms}
