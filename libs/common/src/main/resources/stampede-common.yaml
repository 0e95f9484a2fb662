# Settings that every service shares. The defaults fit a shop on port 8080 of this host.
stampede:
  secrets: .stampede/secrets/${spring.application.name}
  services:
    auth: http://127.0.0.1:8081
    catalog: http://127.0.0.1:8082
    cart: http://127.0.0.1:8083
    seckill: http://127.0.0.1:8084
    order: http://127.0.0.1:8085
    pay-sandbox: http://127.0.0.1:8086
  # The one merchant that the sandbox knows. Its keys are among the secrets.
  sandbox-merchant:
    app-id: wx00000000000000d0
    merchant-id: "1900000000"
    merchant-serial: 00000000000000000000000000000000000000D0
    public-key-id: PUB_KEY_ID_0000000000000000000000000000000001
  # How many replicas must have a write before anybody is told of it.
  redis.copies: 0
  partitions.count: 8
  accept-data-loss: false
  timeouts:
    request: 2500ms
    admin: 60s

server:
  address: 127.0.0.1

spring:
  config.import: configtree:${stampede.secrets}/
  main.banner-mode: off
  lifecycle.timeout-per-shutdown-phase: 5s
  jackson:
    mapper.accept-case-insensitive-enums: true
    deserialization:
      accept-float-as-int: false
      fail-on-unknown-properties: true
    datatype.enum.fail-on-numbers-for-enums: true
  data.redis:
    host: ${stampede.redis.host:127.0.0.1}
    port: ${stampede.redis.port:8130}
    username: ${spring.application.name}
    password: ${redis-password:}
    timeout: ${stampede.timeouts.request}
    connect-timeout: 1s
    repositories.enabled: false
    lettuce.cluster.refresh.period: 1s

management:
  endpoint.health.probes.enabled: true
  endpoints.web.exposure.include: health, prometheus
  # Timing every Redis command and request would cost more than serving a purchase does.
  observations.enable.all: false
  # TracingSettings turns it on.
  opentelemetry.enabled: false

logging.pattern.correlation: "%replace([%X{request}] ){'^\\[\\] $', ''}"

---
spring.config.activate.on-profile: sentinel
spring.data.redis.sentinel:
  master: stampede
  username: ${spring.data.redis.username}
  password: ${spring.data.redis.password}

---
# For a debugger: a request outlives a breakpoint.
spring.config.activate.on-profile: dev
stampede.timeouts:
  request: 10m
  admin: 10m
