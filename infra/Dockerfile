# The images that compose.yaml runs: mysql, redis, app and lab.
# Settings are copied in, not mounted: Windows makes a mounted file world-writable, and MySQL then ignores it.
ARG IMAGE_PREFIX=""

FROM ${IMAGE_PREFIX}mysql:8.4 AS mysql
COPY --chmod=755 infra/mysql/ /stampede/
# These two let a bare `mysql` find the server and sign in.
RUN ln -sf /secrets/client.cnf /etc/my.cnf
ENV MYSQL_UNIX_PORT=/var/lib/mysql/data/mysql.sock
USER mysql
ENTRYPOINT ["/stampede/server", "/var/lib/mysql/data", "/secrets"]

FROM ${IMAGE_PREFIX}redis:8.8 AS redis
COPY --chmod=755 infra/redis/ /stampede/
ENV PATH=/stampede:$PATH
USER redis
ENTRYPOINT []
CMD ["server", "single", "/data", "/secrets"]

FROM ${IMAGE_PREFIX}maven:3.9-eclipse-temurin-25 AS source
WORKDIR /source
COPY . .

FROM source AS build
ARG MAVEN_MIRROR=""
RUN --mount=type=cache,target=/root/.m2 \
    mvn ${MAVEN_MIRROR:+--settings infra/maven-mirror.xml} --batch-mode --no-transfer-progress \
        package -Dmaven.test.skip=true --also-make --projects gateway,auth,catalog,cart,seckill,order,pay-sandbox,cli
# An unpacked service starts faster.
RUN for name in gateway auth catalog cart seckill order pay-sandbox; do \
      java -Djarmode=tools -jar $name/target/$name.jar extract --destination /apps/$name || exit; \
    done

# One image holds every service, so that Maven runs once whichever builder is used.
FROM ${IMAGE_PREFIX}eclipse-temurin:25-jre AS app
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --create-home stampede \
    && install -d -o stampede /all-secrets \
    && cd /all-secrets && install -d -o stampede mysql redis gateway auth catalog cart seckill order pay-sandbox crowd
COPY --chmod=755 infra/http-get infra/make-secrets infra/rotate-key infra/run-cli infra/run-jar infra/optimise-only-hot-code.json /usr/local/bin/
COPY --from=build /apps /apps
COPY --from=build /source/cli/target/cli.jar /apps/cli/
USER stampede
WORKDIR /home/stampede

FROM source AS build-labs
ARG MAVEN_MIRROR=""
RUN --mount=type=cache,target=/root/.m2 \
    mvn ${MAVEN_MIRROR:+--settings infra/maven-mirror.xml} --batch-mode --no-transfer-progress \
        package -Dmaven.test.skip=true --also-make --projects labs

FROM ${IMAGE_PREFIX}eclipse-temurin:25-jre AS java
RUN cp -RL "$JAVA_HOME" /java

# A lab starts and kills Redis servers of its own.
FROM ${IMAGE_PREFIX}redis:8.8 AS lab
COPY --from=java /java /java
COPY --from=build-labs /source/labs/target/labs.jar /
COPY --chmod=755 infra/run-jar /usr/local/bin/
ENV PATH=/java/bin:$PATH
USER redis
ENTRYPOINT ["run-jar", "/labs.jar"]
CMD []
