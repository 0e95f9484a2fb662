# Laid over compose.yaml by infra/compose-dev, so that IDE_SERVICE can run on the host. It finds the
# rest on 127.0.0.1, at the ports it expects by default, and to them its name now means the host.

x-dev: &dev
  environment:
    SPRING_PROFILES_ACTIVE: dev
  # Docker replaces "host-gateway" with the host's address. With an engine that does not, set IDE_HOST.
  extra_hosts:
    - ${IDE_SERVICE:?is set by infra/compose-dev}:${IDE_HOST:-host-gateway}

services:
  gateway: *dev
  auth:
    <<: *dev
    ports: ["127.0.0.1:8081:8081"]
  catalog:
    <<: *dev
    ports: ["127.0.0.1:8082:8082"]
  cart:
    <<: *dev
    ports: ["127.0.0.1:8083:8083"]
  seckill:
    <<: *dev
    ports: ["127.0.0.1:8084:8084"]
  order:
    <<: *dev
    ports: ["127.0.0.1:8085:8085"]
  pay-sandbox:
    <<: *dev
    ports: ["127.0.0.1:8086:8086"]
  crowd:
    <<: *dev
    ports: ["127.0.0.1:8120:8120"]
  mysql:
    ports: ["127.0.0.1:8089:3306"]
  redis:
    ports: ["127.0.0.1:8130:6379"]
