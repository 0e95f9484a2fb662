spring:
  application.name: order
  config.import: classpath:stampede-common.yaml, classpath:stampede-chassis.yaml

server.port: 8085

order.intake:
  batch-size: 1000
  pause: 250ms
  reclaim-after: 3s

order.polling:
  ask-redis-every: 500ms
  ask-mysql-every: 3s
  refill-in-full-every: 20s
order.checkout.pay-within: 15m

order.webhooks.allow-private-addresses: false

stampede:
  provider:
    # WeChat Pay's lowest limit, that on refunds.
    rate: 150
    timeout: 5s
  sandbox-merchant:
    private-key: ${merchant-private-key}
    public-key: ${sandbox-public-key}
    api-v3-key: ${api-v3-key}
    notify-url: ${stampede.gateway-url:http://127.0.0.1:8080}/api/payments/wechat/notify

# The SDK logs an error for each forged callback, with the sender's text in it.
logging.level.com.wechat.pay: "off"

---
spring.config.activate.on-profile: dev
# Or another instance would take over the entries that you are stepping through.
order.intake.reclaim-after: 1m
