spring:
  application.name: seckill
  config.import: classpath:stampede-common.yaml, classpath:stampede-chassis.yaml

server.port: 8084

seckill.reconcile-every: 5s

seckill.purchase:
  max-backlog: 50000
  lease: 250ms
  max-lease-holders: 50000
  max-line: 1000000
