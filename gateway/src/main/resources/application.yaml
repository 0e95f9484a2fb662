spring:
  application.name: gateway
  config.import: classpath:stampede-common.yaml
  cloud:
    refresh.enabled: false
    discovery.enabled: false
    gateway.server.webflux:
      # Spring's own limiter lets everything through when Redis fails, and calls it once per request.
      redis.enabled: false
      metrics.enabled: false
      # Or it would sort the filters again for every request.
      route-filter-cache-enabled: true
      httpclient:
        connect-timeout: 1000
        pool:
          type: fixed
          max-connections: 500
          acquire-timeout: 1000
          max-idle-time: 30s

server:
  port: 8080
  netty.idle-timeout: 2m
  # On Kubernetes, Spring would believe X-Forwarded-For from anybody. See ClientAddresses.
  forward-headers-strategy: none

management.server:
  address: 127.0.0.1
  port: 8087

# It warns of an annotation in Spring Cloud Gateway's own settings.
logging.level.org.hibernate.validator.internal.metadata: error

# Token buckets: a caller may send `capacity` requests at once, and `rate` a second from then on.
stampede.limits:
  api: { rate: 100, capacity: 200 }
  purchase: { rate: 10, capacity: 50 }
  login: { rate: 2, capacity: 100 }
  payment: { rate: 1000, capacity: 2000 }
  redis-timeout: 300ms

stampede.rehearsal: 30s

gateway.batching:
  max-size: 256
  max-in-flight: 2
  min-size-to-overlap: 32
  max-waiting: 10000
  max-wait: 100ms

# Each route sends `max-in-flight` requests at once to each instance, and refuses those that would wait longer than `max-wait`.
gateway.queues:
  api: { max-in-flight: 32, max-wait: 1s, usual-time: 100ms }
  login: { max-in-flight: 4, max-wait: 3s, usual-time: 300ms }
  order: { max-in-flight: 4, max-wait: 30s, usual-time: 10ms }
  payment: { max-in-flight: 16, max-wait: 30s, usual-time: 100ms }

---
spring.config.activate.on-profile: dev
# It would stop at your breakpoints.
stampede.rehearsal: 0s
