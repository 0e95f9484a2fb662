# Three shards, each a master with two replicas.
#   docker compose -f compose.yaml -f infra/compose.cluster.yaml up

x-client: &client
  environment:
    STAMPEDE_REDIS_COPIES: ${STAMPEDE_REDIS_COPIES:-1}
    SPRING_DATA_REDIS_CLUSTER_NODES: &nodes redis:6379,redis-2:6379,redis-3:6379,redis-4:6379,redis-5:6379,redis-6:6379,redis-7:6379,redis-8:6379,redis-9:6379
  depends_on:
    form-cluster: {condition: service_completed_successfully}

x-node: &node
  image: ${COMPOSE_PROJECT_NAME:-stampede}-redis
  pull_policy: never
  restart: unless-stopped
  healthcheck: {test: shell ping | grep -q PONG, interval: 3s, start_period: 1m}
  command: server cluster /data /secrets
  env_file: [infra/settings/machine.list, infra/settings/redis.list]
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
      REDIS_NODES: *nodes

  topology:
    command: check-topology cluster /volumes

  redis:
    command: server cluster /data /secrets
    volumes: ["cluster-1:/data"]
  redis-2: {<<: *node, volumes: ["cluster-2:/data", "redis-secrets:/secrets:ro"]}
  redis-3: {<<: *node, volumes: ["cluster-3:/data", "redis-secrets:/secrets:ro"]}
  redis-4: {<<: *node, volumes: ["cluster-4:/data", "redis-secrets:/secrets:ro"]}
  redis-5: {<<: *node, volumes: ["cluster-5:/data", "redis-secrets:/secrets:ro"]}
  redis-6: {<<: *node, volumes: ["cluster-6:/data", "redis-secrets:/secrets:ro"]}
  redis-7: {<<: *node, volumes: ["cluster-7:/data", "redis-secrets:/secrets:ro"]}
  redis-8: {<<: *node, volumes: ["cluster-8:/data", "redis-secrets:/secrets:ro"]}
  redis-9: {<<: *node, volumes: ["cluster-9:/data", "redis-secrets:/secrets:ro"]}

  form-cluster:
    image: ${COMPOSE_PROJECT_NAME:-stampede}-redis
    pull_policy: never
    command: >-
      form-cluster /secrets redis:6379 redis-2:6379 redis-3:6379 redis-4:6379 redis-5:6379
      redis-6:6379 redis-7:6379 redis-8:6379 redis-9:6379
    volumes: ["redis-secrets:/secrets:ro"]
    depends_on:
      redis-2: {condition: service_healthy}
      redis-3: {condition: service_healthy}
      redis-4: {condition: service_healthy}
      redis-5: {condition: service_healthy}
      redis-6: {condition: service_healthy}
      redis-7: {condition: service_healthy}
      redis-8: {condition: service_healthy}
      redis-9: {condition: service_healthy}
