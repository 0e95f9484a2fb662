# Settings for the services behind the gateway. Each has its own MySQL schema and user.
stampede.mysql.address: ${stampede.mysql.host:127.0.0.1}:${stampede.mysql.port:8089}

spring:
  mvc.servlet.load-on-startup: 1
  web:
    locale: en
    locale-resolver: fixed
    resources.add-mappings: false
  datasource:
    url: jdbc:mysql://${stampede.mysql.address}/stampede_${spring.application.name}
    username: stampede_${spring.application.name}
    password: ${mysql-password}
    hikari:
      minimum-idle: 2
      maximum-pool-size: ${stampede.mysql.pool:12}
      connection-timeout: 2000
      validation-timeout: 1000
      # Guards are row locks. Without gap locks, inserts do not deadlock with them.
      transaction-isolation: TRANSACTION_READ_COMMITTED
      data-source-properties:
        # The driver would otherwise read and write times in the JVM's zone.
        connectionTimeZone: "+00:00"
        forceConnectionTimeZoneToSession: true
        rewriteBatchedStatements: true
        useLocalSessionState: true
        # Or the driver would parse each statement's text anew every time.
        cachePrepStmts: true
        prepStmtCacheSize: 100
        prepStmtCacheSqlLimit: 2048
        # The shop's own MySQL is on loopback or a private network. STAMPEDE_MYSQL_URL turns TLS on.
        sslMode: DISABLED
        allowPublicKeyRetrieval: true
        socketTimeout: 60000
        sessionVariables: innodb_lock_wait_timeout=5
  flyway:
    connect-retries: 15
    connect-retries-interval: 1s

# Room for all that the gateway lets in, and for the headers that it adds.
server.max-http-request-header-size: 16KB

server.tomcat:
  # Not virtual threads. One that waits for a class to load keeps its carrier, so on few cores a crowd
  # that meets a cold service can take them all and hang it for good.
  threads.max: 600
  max-keep-alive-requests: -1
  relaxed-query-chars: ["[", "]"]

mybatis-plus:
  global-config:
    banner: false
    db-config.insert-strategy: always
  configuration:
    arg-name-based-constructor-auto-mapping: true
    # A second read in a transaction must see what a lock has waited for.
    local-cache-scope: statement

springdoc:
  paths-to-match: [/api/**, /.well-known/**]
  default-produces-media-type: application/json
  model-converters.java-nullable-property-customizer.enabled: true

logging.level.org.springdoc.core.events: error

---
spring.config.activate.on-profile: dev
spring.datasource.hikari:
  connection-timeout: 600000
  data-source-properties:
    socketTimeout: 600000
    sessionVariables: innodb_lock_wait_timeout=600
