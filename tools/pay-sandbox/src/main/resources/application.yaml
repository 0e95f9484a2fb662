spring:
  application.name: pay-sandbox
  config.import: classpath:stampede-common.yaml, classpath:stampede-chassis.yaml

server.port: 8086

---
# An import overrides the document that names it, so what overrides the chassis needs a later document.
spring.datasource:
  url: jdbc:mysql://${stampede.mysql.address}/stampede_pay_sandbox
  username: stampede_pay_sandbox

springdoc.paths-to-match: [/sandbox/**]
