# docker compose up    builds the shop and starts it at http://127.0.0.1:8080. See docs/running.md.
name: stampede

# Each service that builds has "pull_policy: build". Without it compose would look for our images in a
# registry, and keep the old ones after the sources have changed.
x-build: &build
  context: .
  dockerfile: infra/Dockerfile
  args:
    IMAGE_PREFIX: ${IMAGE_PREFIX:-}
    JAVA_TAG: ${JAVA_TAG:-25-jre-noble}
    MAVEN_MIRROR: ${MAVEN_MIRROR:-}

# The "secrets" service builds this image, and all the Java services run it.
x-app-image: &app-image ${COMPOSE_PROJECT_NAME:-stampede}-app

# Each "env_file" lists the names of settings. Those that you have set, in .env or the environment, reach that container.
# A variable with no value under "environment" works in the same way.

# Servers of your own. The shop's own then only sleep, because compose cannot leave a service out by a variable's value.
x-own-servers: &own-servers
  STAMPEDE_MYSQL_URL:
  STAMPEDE_REDIS_URL:

x-archive-folders: &archive-folders
  STAMPEDE_ARCHIVES: /archives
  STAMPEDE_CLASS_LISTS: /class-lists

x-environment: &environment
  <<: *archive-folders
  ZIPKIN_VIEWER: http://127.0.0.1:${ZIPKIN_PORT:-9411}
  SERVER_ADDRESS: 0.0.0.0
  STAMPEDE_SECRETS: /secrets
  STAMPEDE_MYSQL_HOST: mysql
  STAMPEDE_MYSQL_PORT: 3306
  STAMPEDE_REDIS_HOST: redis
  STAMPEDE_REDIS_PORT: 6379
  STAMPEDE_SERVICES_AUTH: http://auth:8081
  STAMPEDE_SERVICES_CATALOG: http://catalog:8082
  STAMPEDE_SERVICES_CART: http://cart:8083
  STAMPEDE_SERVICES_SECKILL: http://seckill:8084
  STAMPEDE_SERVICES_ORDER: http://order:8085
  STAMPEDE_SERVICES_PAYSANDBOX: http://pay-sandbox:8086
  # They are on only in a demo that runs on its own MySQL and Redis.
  STAMPEDE_FAULTBUTTONS: "true"
  # The file stampede.demo, which the "mode" service writes.
  SPRING_CONFIG_IMPORT: configtree:/mode/

x-mode: &mode mode:/mode:ro

# See infra/class-archive.sh.
x-archives: &archives archives:/archives:ro
x-class-lists: &class-lists class-lists:/class-lists

x-healthy: &healthy
  condition: service_healthy

x-done: &done
  condition: service_completed_successfully

x-check: &check
  interval: 3s
  timeout: 10s
  retries: 10
  # Failed checks do not count during this time. The first one that passes ends it.
  start_period: 1h

x-server: &server
  restart: unless-stopped
  stop_grace_period: 40s
  depends_on:
    secrets: *done

x-service: &service
  <<: *server
  image: *app-image
  pull_policy: never
  environment: *environment
  depends_on: {mode: *done, mysql: *healthy, redis: *healthy, zipkin: {<<: *healthy, required: false}}

services:
  gateway:
    <<: *service
    command: run-jar /apps/gateway/gateway.jar
    ports: ["${STAMPEDE_BIND:-127.0.0.1}:${STAMPEDE_PORT:-8080}:8080"]
    env_file: [infra/settings/machine.list, infra/settings/services.list, infra/settings/gateway.list]
    environment:
      <<: *environment
      MANAGEMENT_SERVER_ADDRESS: 0.0.0.0
      STAMPEDE_SERVICES_CROWD: http://crowd:8120
      STAMPEDE_WEB_FOLDER: /web
    volumes: ["gateway-secrets:/secrets:ro", *mode, *archives, *class-lists, "./web/src:/web:ro"]
    healthcheck: {<<: *check, test: http-get 127.0.0.1 8087 /actuator/health/readiness}
    # It could start alone. It waits so that the shop works as soon as its port answers.
    depends_on: {auth: *healthy, catalog: *healthy, cart: *healthy, seckill: *healthy, order: *healthy, pay-sandbox: *healthy, crowd: *healthy}

  auth:
    <<: *service
    command: run-jar /apps/auth/auth.jar
    env_file: [infra/settings/machine.list, infra/settings/services.list, infra/settings/auth.list]
    volumes: ["auth-secrets:/secrets:ro", *mode, *archives, *class-lists]
    healthcheck: {<<: *check, test: http-get 127.0.0.1 8081 /actuator/health/readiness}

  catalog:
    <<: *service
    command: run-jar /apps/catalog/catalog.jar
    env_file: [infra/settings/machine.list, infra/settings/services.list, infra/settings/catalog.list]
    volumes: ["catalog-secrets:/secrets:ro", *mode, *archives, *class-lists]
    healthcheck: {<<: *check, test: http-get 127.0.0.1 8082 /actuator/health/readiness}

  cart:
    <<: *service
    command: run-jar /apps/cart/cart.jar
    env_file: [infra/settings/machine.list, infra/settings/services.list, infra/settings/cart.list]
    volumes: ["cart-secrets:/secrets:ro", *mode, *archives, *class-lists]
    healthcheck: {<<: *check, test: http-get 127.0.0.1 8083 /actuator/health/readiness}

  seckill:
    <<: *service
    command: run-jar /apps/seckill/seckill.jar
    env_file: [infra/settings/machine.list, infra/settings/services.list, infra/settings/seckill.list]
    volumes: ["seckill-secrets:/secrets:ro", *mode, *archives, *class-lists]
    healthcheck: {<<: *check, test: http-get 127.0.0.1 8084 /actuator/health/readiness}

  order:
    <<: *service
    command: run-jar /apps/order/order.jar
    env_file: [infra/settings/machine.list, infra/settings/services.list, infra/settings/order.list]
    environment:
      <<: *environment
      STAMPEDE_GATEWAY_URL: http://gateway:8080
    volumes: ["order-secrets:/secrets:ro", *mode, *archives, *class-lists]
    healthcheck: {<<: *check, test: http-get 127.0.0.1 8085 /actuator/health/readiness}

  # Outside demo mode it only sleeps, because compose cannot leave a service out by a variable's value.
  pay-sandbox:
    <<: *service
    command:
      - bash
      - -c
      - grep -q false /mode/stampede.demo && exec sleep infinity; exec run-jar /apps/pay-sandbox/pay-sandbox.jar
    stop_grace_period: 2s
    env_file: [infra/settings/machine.list, infra/settings/services.list]
    volumes: ["pay-sandbox-secrets:/secrets:ro", *mode, *archives, *class-lists]
    healthcheck: {<<: *check, test: grep -q false /mode/stampede.demo || http-get 127.0.0.1 8086 /actuator/health/readiness}

  # Runs the load tool for the control room's "Send a crowd" and fault buttons. Outside demo mode it sleeps, as the sandbox does.
  crowd:
    <<: *server
    image: *app-image
    pull_policy: never
    command:
      - bash
      - -c
      - >-
        grep -q false /mode/stampede.demo && exec sleep infinity;
        exec run-jar /apps/cli/cli.jar crowd-server --address=0.0.0.0 --port=8120 --secrets=/secrets --url=http://gateway:8080
        --part=gateway=gateway:8080 --part=seckill=seckill:8084 --part=order=order:8085 --part=pay-sandbox=pay-sandbox:8086
        --part=redis=$$REDIS_NODES
    stop_grace_period: 2s
    env_file: [infra/settings/cli.list]
    environment:
      REDIS_NODES: redis:6379
    volumes: ["crowd-secrets:/secrets:ro", *mode]
    depends_on: {mode: *done}
    healthcheck: {<<: *check, test: grep -q false /mode/stampede.demo || http-get 127.0.0.1 8120 /actuator/health/readiness}

  welcome:
    image: *app-image
    pull_policy: never
    command: welcome
    env_file: [infra/settings/machine.list, infra/settings/cli.list]
    environment:
      <<: *archive-folders
      STAMPEDE_BIND: ${STAMPEDE_BIND:-127.0.0.1}
      STAMPEDE_PORT: ${STAMPEDE_PORT:-8080}
      STAMPEDE_MAKE_ARCHIVES:
    volumes: ["archives:/archives", *mode, *class-lists]
    network_mode: none
    # Making the archives gets only the processor time that the shop leaves over.
    cpu_shares: 2
    stop_signal: SIGKILL
    depends_on: {gateway: *healthy}

  mysql:
    <<: *server
    build: {<<: *build, target: mysql}
    pull_policy: build
    entrypoint:
      - bash
      - -c
      - test -z "$$STAMPEDE_MYSQL_URL" && exec /stampede/mysql/server /var/lib/mysql/data /secrets; trap exit TERM; sleep infinity & wait
    env_file: [infra/settings/machine.list, infra/settings/mysql.list]
    environment: *own-servers
    volumes: ["mysql-data:/var/lib/mysql", "mysql-secrets:/secrets:ro"]
    healthcheck: {<<: *check, test: test -n "$$STAMPEDE_MYSQL_URL" || mysql --execute 'DO 1'}

  redis:
    <<: *server
    image: ${COMPOSE_PROJECT_NAME:-stampede}-redis
    build: {<<: *build, target: redis}
    pull_policy: build
    command:
      - bash
      - -c
      - test -z "$$STAMPEDE_REDIS_URL" && exec server single /data /secrets; trap exit TERM; sleep infinity & wait
    env_file: [infra/settings/machine.list, infra/settings/redis.list]
    environment: *own-servers
    volumes: ["redis-data:/data", "redis-secrets:/secrets:ro"]
    healthcheck: {<<: *check, test: test -n "$$STAMPEDE_REDIS_URL" || shell ping | grep -q PONG}
    depends_on: {secrets: *done, topology: *done}

  # Works out whether the shop is a demo or real, then exits. If it refuses, no service is started.
  mode:
    image: *app-image
    pull_policy: never
    command: run-jar /apps/auth/auth.jar check-mode --mode-file=/mode/stampede.demo
    env_file: [infra/settings/mode.list]
    environment:
      STAMPEDE_SECRETS: /secrets
      STAMPEDE_MYSQL_HOST: mysql
      STAMPEDE_MYSQL_PORT: 3306
    volumes: ["auth-secrets:/secrets:ro", "mode:/mode"]
    depends_on: {mysql: *healthy}

  # Refuses a change of Redis's topology that would lose accepted tickets, then exits. For that it mounts every topology's data.
  topology:
    image: ${COMPOSE_PROJECT_NAME:-stampede}-redis
    pull_policy: never
    command: check-topology single /volumes
    # It has Redis's image, but a restore must not take it for a node.
    labels: {stampede.redis: "false"}
    environment:
      STAMPEDE_REDIS_URL:
      OTHER_NODES: redis-2 redis-4 sentinel-1
    volumes:
      - redis-data:/volumes/single-1
      - replicated-1:/volumes/sentinel-1
      - replicated-2:/volumes/sentinel-2
      - replicated-3:/volumes/sentinel-3
      - sentinel-1:/volumes/sentinel-4
      - sentinel-2:/volumes/sentinel-5
      - sentinel-3:/volumes/sentinel-6
      - cluster-1:/volumes/cluster-1
      - cluster-2:/volumes/cluster-2
      - cluster-3:/volumes/cluster-3
      - cluster-4:/volumes/cluster-4
      - cluster-5:/volumes/cluster-5
      - cluster-6:/volumes/cluster-6
      - cluster-7:/volumes/cluster-7
      - cluster-8:/volumes/cluster-8
      - cluster-9:/volumes/cluster-9

  # Makes the keys and passwords on the first start, then exits. No other container sees more than its own.
  secrets:
    image: *app-image
    build: {<<: *build, target: app}
    pull_policy: build
    command: make-secrets /all-secrets
    network_mode: none
    volumes:
      - gateway-secrets:/all-secrets/gateway
      - auth-secrets:/all-secrets/auth
      - catalog-secrets:/all-secrets/catalog
      - cart-secrets:/all-secrets/cart
      - seckill-secrets:/all-secrets/seckill
      - order-secrets:/all-secrets/order
      - pay-sandbox-secrets:/all-secrets/pay-sandbox
      - crowd-secrets:/all-secrets/crowd
      - mysql-secrets:/all-secrets/mysql
      - redis-secrets:/all-secrets/redis

  # docker compose run --rm cli load --visitors 6000 --stock 300
  # It depends on nothing, or running it would undo the --scale and the settings of the shop that is up.
  cli:
    profiles: [cli]
    image: *app-image
    pull_policy: never
    entrypoint: run-cli
    # run-cli changes from root to the owner of the project's folder, where --report and --compare have their files.
    user: root
    working_dir: /project
    env_file: [infra/settings/machine.list, infra/settings/cli.list]
    environment:
      STAMPEDE_URL: http://gateway:8080
      STAMPEDE_HOME: /home/stampede
    volumes: ["cli-home:/home/stampede", ".:/project"]
    # For a seckill of your own, outside Docker.
    extra_hosts: ["host.docker.internal:host-gateway"]

  # docker compose run --rm grade --step 1
  grade:
    profiles: [course]
    build: {<<: *build, target: grade}
    pull_policy: build
    working_dir: /project
    environment:
      STAMPEDE_HOME: /home/stampede
      COURSE_ROOT: /project
      COURSE_MYSQL: course-mysql:3306
      COURSE_REDIS: course-redis:6379
      COURSE_PASSWORD: learner
    volumes: ["grade-home:/home/stampede", ".:/project"]
    extra_hosts: ["host.docker.internal:host-gateway"]
    networks: [course]
    depends_on: {course-mysql: *healthy, course-redis: *healthy}

  # The course's throwaway servers. Their ports are for a start from an IDE.
  course-mysql:
    profiles: [course]
    build: {<<: *build, target: mysql}
    pull_policy: build
    entrypoint: /stampede/mysql/course-server /tmp learner
    ports: ["127.0.0.1:7306:3306"]
    networks: [course]
    healthcheck: {<<: *check, test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/3306"]}

  course-redis:
    profiles: [course]
    image: ${IMAGE_PREFIX:-}redis:8.8
    command: [redis-server, --requirepass, learner, --save, ""]
    ports: ["127.0.0.1:7379:6379"]
    networks: [course]
    healthcheck: {<<: *check, test: redis-cli -a learner ping}

  # docker compose run --rm lab oversell
  lab: &lab
    profiles: [lab]
    build: {<<: *build, target: lab}
    # As for the cli: a lab may write a page into the project's folder.
    working_dir: /project
    volumes: [".:/project"]
    pull_policy: build
    environment:
      LAB_MYSQL: jdbc:mysql://lab-mysql/lab?user=lab
    networks: [lab]
    depends_on: [lab-mysql]

  # docker compose run --rm lab-broker    The one lab that needs RocketMQ.
  lab-broker:
    <<: *lab
    profiles: [lab-broker]
    build: {<<: *build, target: lab-broker}
    depends_on: []

  # It has no password, and only the labs can reach it.
  lab-mysql:
    profiles: [lab]
    build: {<<: *build, target: mysql}
    pull_policy: build
    entrypoint:
      - bash
      - -c
      - printf '%s\n' 'CREATE USER IF NOT EXISTS lab;' 'GRANT ALL ON lab.* TO lab;' >/tmp/accounts.sql; exec /stampede/mysql/server /tmp/data /tmp
    networks: [lab]

  # docker compose --profile tracing up
  zipkin:
    profiles: [tracing]
    build: {<<: *build, target: zipkin}
    pull_policy: build
    ports: ["127.0.0.1:${ZIPKIN_PORT:-9411}:9411"]
    networks:
      default: {aliases: [stampede-zipkin]}
    healthcheck: {<<: *check, test: /http-get 127.0.0.1 9411 /info}

  # docker compose --profile monitoring up
  prometheus:
    profiles: [monitoring]
    image: ${PROMETHEUS_IMAGE:-prom/prometheus:v3.5.0}
    volumes: ["./infra/monitoring:/etc/prometheus:ro"]
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]

  grafana:
    profiles: [monitoring]
    image: ${GRAFANA_IMAGE:-grafana/grafana:12.1.0}
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/stampede.json
    volumes: ["./infra/monitoring/grafana:/etc/grafana/provisioning:ro"]
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]

networks:
  course:
  lab:
    internal: true

volumes:
  mysql-data:
  mode:
  redis-data:
  # For infra/compose.sentinel.yaml and compose.cluster.yaml.
  replicated-1:
  replicated-2:
  replicated-3:
  sentinel-1:
  sentinel-2:
  sentinel-3:
  cluster-1:
  cluster-2:
  cluster-3:
  cluster-4:
  cluster-5:
  cluster-6:
  cluster-7:
  cluster-8:
  cluster-9:
  cli-home:
  grade-home:
  archives:
  class-lists:
  gateway-secrets:
  auth-secrets:
  catalog-secrets:
  cart-secrets:
  seckill-secrets:
  order-secrets:
  pay-sandbox-secrets:
  crowd-secrets:
  mysql-secrets:
  redis-secrets:
