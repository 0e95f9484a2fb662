# A master with two replicas, and three sentinels.
#   docker compose -f compose.yaml -f infra/compose.sentinel.yaml up

x-client: &client
  environment:
    STAMPEDE_REDIS_COPIES: ${STAMPEDE_REDIS_COPIES:-1}
    SPRING_DATA_REDIS_SENTINEL_NODES: sentinel-1:6379,sentinel-2:6379,sentinel-3:6379
    SPRING_PROFILES_INCLUDE: sentinel
  depends_on:
    redis-2: {condition: service_healthy}
    redis-3: {condition: service_healthy}
    sentinel-1: {condition: service_healthy}
    sentinel-2: {condition: service_healthy}
    sentinel-3: {condition: service_healthy}

# The name of a stopped container no longer resolves. A sentinel then stalls on each lookup, and may never fail over.
# So among themselves these six use fixed addresses, on a network of their own.
x-addresses: &addresses
  - redis:${REDIS_NETWORK:-10.251.79}.11
  - redis-2:${REDIS_NETWORK:-10.251.79}.12
  - redis-3:${REDIS_NETWORK:-10.251.79}.13
  - sentinel-1:${REDIS_NETWORK:-10.251.79}.14
  - sentinel-2:${REDIS_NETWORK:-10.251.79}.15
  - sentinel-3:${REDIS_NETWORK:-10.251.79}.16

x-node: &node
  image: ${COMPOSE_PROJECT_NAME:-stampede}-redis
  pull_policy: never
  restart: unless-stopped
  healthcheck: {test: shell ping | grep -q PONG, interval: 3s, start_period: 1m}
  env_file: [infra/settings/machine.list, infra/settings/redis.list]
  environment:
    FIRST_MASTER: redis 6379
  extra_hosts: *addresses
  depends_on:
    redis: {condition: service_healthy}

services:
  gateway: *client
  catalog: *client
  cart: *client
  seckill: *client
  order: *client
  crowd:
    environment:
      REDIS_NODES: redis:6379,redis-2:6379,redis-3:6379

  topology:
    command: check-topology sentinel /volumes

  # A volume of its own, so that it is never taken for the single Redis's.
  redis:
    command: server replicated /data /secrets --replica-announce-ip redis
    extra_hosts: *addresses
    networks: {default: {}, fixed: {ipv4_address: "${REDIS_NETWORK:-10.251.79}.11"}}
    volumes: ["replicated-1:/data"]
  redis-2:
    <<: *node
    command: server replicated /data /secrets --replica-announce-ip redis-2
    networks: {default: {}, fixed: {ipv4_address: "${REDIS_NETWORK:-10.251.79}.12"}}
    volumes: ["replicated-2:/data", "redis-secrets:/secrets:ro"]
  redis-3:
    <<: *node
    command: server replicated /data /secrets --replica-announce-ip redis-3
    networks: {default: {}, fixed: {ipv4_address: "${REDIS_NETWORK:-10.251.79}.13"}}
    volumes: ["replicated-3:/data", "redis-secrets:/secrets:ro"]
  sentinel-1:
    <<: *node
    command: server sentinel /data /secrets --port 6379 --sentinel announce-ip sentinel-1
    networks: {default: {}, fixed: {ipv4_address: "${REDIS_NETWORK:-10.251.79}.14"}}
    volumes: ["sentinel-1:/data", "redis-secrets:/secrets:ro"]
  sentinel-2:
    <<: *node
    command: server sentinel /data /secrets --port 6379 --sentinel announce-ip sentinel-2
    networks: {default: {}, fixed: {ipv4_address: "${REDIS_NETWORK:-10.251.79}.15"}}
    volumes: ["sentinel-2:/data", "redis-secrets:/secrets:ro"]
  sentinel-3:
    <<: *node
    command: server sentinel /data /secrets --port 6379 --sentinel announce-ip sentinel-3
    networks: {default: {}, fixed: {ipv4_address: "${REDIS_NETWORK:-10.251.79}.16"}}
    volumes: ["sentinel-3:/data", "redis-secrets:/secrets:ro"]

networks:
  fixed:
    internal: true
    ipam:
      config:
        - subnet: ${REDIS_NETWORK:-10.251.79}.0/24
