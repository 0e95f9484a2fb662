spring:
  application.name: cart
  config.import: classpath:stampede-common.yaml, classpath:stampede-chassis.yaml

server.port: 8083

cart.idle-life: 30d
