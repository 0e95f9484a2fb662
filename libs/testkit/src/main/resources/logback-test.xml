<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <!-- Finding no Docker is not an error here, and tests kill Redis on purpose. -->
  <logger name="org.testcontainers.dockerclient" level="off"/>
  <logger name="io.lettuce" level="error"/>
  <logger name="dev.stampede.testkit" level="info"/>
  <root level="warn">
    <appender-ref ref="console"/>
  </root>
</configuration>
