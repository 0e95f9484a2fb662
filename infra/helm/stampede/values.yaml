# docs/deploying.md explains the chart.

# Build these from infra/Dockerfile, with --target app, mysql and redis, and push them to a registry of yours.
# Give each build a new tag. A node that has a tag does not fetch it again.
images:
  app: stampede-app:0.1.0
  mysql: stampede-mysql:0.1.0
  redis: stampede-redis:0.1.0
  pullPolicy: IfNotPresent
  pullSecrets: []

# true for a demo, with its products, test buyers and payment sandbox; false for a real shop. The install must say
# which, and the shop is that for life. An upgrade that says nothing keeps it.
demo:

# The chart makes its keys and passwords once, and keeps them. To bring your own, name a Secret
# from `./stampede server-setup kubernetes`.
existingSecret: ""

# Variables of docs/settings.md, for all services, and for the chart's MySQL and Redis.
settings: {}

# With a url, the chart starts no such server. A url with a password belongs in a Secret: name that as urlSecret,
# with the key "url". The demo's are single pods, with no replica and no backup.
mysql:
  url: ""
  urlSecret: ""
  storage: 10Gi
  resources: {requests: {cpu: 500m, memory: 768Mi}, limits: {memory: 2Gi}}
redis:
  url: ""
  urlSecret: ""
  storage: 4Gi
  resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {memory: 2Gi}}
storageClass: ""

# The PEM text of the CA of your servers, unless Java trusts it already.
serverCa: ""

# The CIDR blocks of your ingress controller's pods. Without them, all visitors share one rate limit.
trustedProxies: []

# That of the gateway's Service: ClusterIP, or LoadBalancer or NodePort for a shop with no ingress.
serviceType: ClusterIP

# The gateway's port. The other services have those that follow, as under ./stampede.
firstPort: 8080

# Each service may override any of these.
defaults:
  # Threads are sized for this many cores. There is no CPU limit, because throttling adds latency.
  cores: 2
  # The heap may take half of the memory limit, as may MySQL's buffer pool and Redis's data.
  resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {memory: 1Gi}}
  # With maxReplicas above replicas, a HorizontalPodAutoscaler chooses between them.
  replicas: 1
  maxReplicas: 3
  targetCpuPercent: 200
  # A Secret whose keys are further variables, such as order's STAMPEDE_WECHAT_* ones.
  settingsSecret: ""

# The chart's one list of services. Besides the values above, each has facts that you should leave as they are:
#   portOffset    its port is firstPort plus this
#   mysql, redis  whether it uses that server
#   callers       the services that may call it. Anybody may call the gateway.
#   demoOnly      whether a real shop leaves it out
services:
  gateway:
    portOffset: 0
    redis: true
    replicas: 2
    maxReplicas: 8
    resources: {requests: {cpu: "1"}}
    targetCpuPercent: 70
  auth:
    portOffset: 1
    mysql: true
    callers: [gateway, catalog, seckill, order, pay-sandbox]
  catalog:
    portOffset: 2
    mysql: true
    redis: true
    callers: [gateway, cart, seckill, order]
  cart:
    portOffset: 3
    redis: true
    callers: [gateway, order]
  seckill:
    portOffset: 4
    mysql: true
    redis: true
    callers: [gateway, catalog, order]
    replicas: 2
    maxReplicas: 4
  order:
    portOffset: 5
    mysql: true
    redis: true
    callers: [gateway, auth, catalog, seckill]
    replicas: 2
    maxReplicas: 4
  pay-sandbox:
    portOffset: 6
    mysql: true
    callers: [gateway, order]
    demoOnly: true
    maxReplicas: 1

ingress:
  enabled: false
  className: ""
  host: shop.example.com
  tlsSecret: ""
  annotations: {}

networkPolicy:
  enabled: true
  # A namespace whose pods may read the services' metrics.
  monitoringNamespace: ""

# The load tool, as a Job that runs after each install or upgrade while it is enabled. It needs demo mode.
load:
  enabled: false
  args: [--buyers, "20000", --stock, "1000"]
  resources: {requests: {cpu: "1", memory: 1Gi}, limits: {memory: 2Gi}}
