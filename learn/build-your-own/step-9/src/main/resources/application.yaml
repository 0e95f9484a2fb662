# For a start from an IDE. docs/build-your-own/README.md says how to start these servers.
server:
  address: 127.0.0.1
  port: 7080

spring:
  datasource:
    url: jdbc:mysql://127.0.0.1:7306/seckill_step9?createDatabaseIfNotExist=true
    username: learner
    password: learner
  sql.init.mode: always # Runs schema.sql.
  data.redis.url: redis://:learner@127.0.0.1:7379/9
