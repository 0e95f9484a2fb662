# The images that compose.yaml runs: mysql, redis, app, lab, grade, zipkin and lab-broker.
# Settings are copied in, not mounted: Windows makes a mounted file world-writable, and MySQL then ignores it.
# Nothing here needs BuildKit, because compose without buildx uses the classic builder.
ARG IMAGE_PREFIX=""
ARG JAVA_TAG=25-jre-noble

FROM ${IMAGE_PREFIX}mysql:8.4 AS mysql
COPY infra/machine.sh /stampede/
COPY infra/mysql/ /stampede/mysql/
# The link and the variable let a bare `mysql` find the server and sign in.
RUN chmod -R 755 /stampede && ln -sf /secrets/client.cnf /etc/my.cnf
ENV MYSQL_UNIX_PORT=/var/lib/mysql/data/mysql.sock
USER mysql
ENTRYPOINT ["/stampede/mysql/server", "/var/lib/mysql/data", "/secrets"]

FROM ${IMAGE_PREFIX}redis:8.8 AS redis
COPY infra/machine.sh /stampede/
COPY infra/redis/ /stampede/redis/
# A new volume takes its owner from the folder that it is mounted on. These are for check-topology.
RUN chmod -R 755 /stampede && bash -c 'install -d -o redis /volumes/{single-1,sentinel-{1..6},cluster-{1..9}}'
ENV PATH=/stampede/redis:$PATH
# By this label ./stampede restore finds the nodes of any topology.
LABEL stampede.redis=true
USER redis
ENTRYPOINT []
CMD ["server", "single", "/data", "/secrets"]

FROM ${IMAGE_PREFIX}maven:3.9-eclipse-temurin-25 AS poms
COPY . /source
RUN find /source -type f ! -name pom.xml ! -name maven-mirror.xml ! -name jvm.config -delete \
    && find /source -type d -empty -delete

# A build without the sources downloads the libraries. They are downloaded again only when a pom.xml changes.
FROM ${IMAGE_PREFIX}maven:3.9-eclipse-temurin-25 AS libraries
ARG MAVEN_MIRROR=""
ENV BUILD="mvn ${MAVEN_MIRROR:+--settings=infra/maven-mirror.xml} --batch-mode --no-transfer-progress --threads 2 package -Dmaven.test.skip=true"
ENV MAVEN_MIRROR=$MAVEN_MIRROR
WORKDIR /source
COPY --from=poms /source .
RUN $BUILD -Dspring-boot.repackage.skip=true --projects '!:e2e' && rm -rf ./*/target ./*/*/target
COPY . .

FROM libraries AS build
RUN $BUILD --projects '!:e2e,!:labs' \
    && bash -c '. infra/services.sh && for name in "${services[@]}"; do echo "$(folder_of $name)/target/$name.jar /apps/$name"; done' \
    | xargs -P 4 -L 1 bash infra/unpack \
    && install -D -m 644 tools/cli/target/cli.jar /apps/cli/cli.jar

# One image holds every service, so that Maven runs once whichever builder is used.
FROM ${IMAGE_PREFIX}eclipse-temurin:${JAVA_TAG} AS app
COPY infra/services.txt infra/services.sh infra/machine.sh infra/java-options.sh infra/class-archive.sh infra/logins.sh \
     infra/http-get infra/make-archives infra/make-secrets infra/rotate-key infra/run-cli infra/run-jar \
     infra/keys infra/pod-secrets infra/server-setup infra/welcome infra/optimise-only-hot-code.json /usr/local/bin/
# A new volume takes its owner from the folder that it is mounted on.
RUN chmod 755 /usr/local/bin/* \
    && useradd --uid 10001 --create-home stampede \
    && install -d -o stampede /all-secrets /archives /class-lists /mode \
    && cd /all-secrets && bash -c '. /usr/local/bin/services.sh && install -d -o stampede mysql redis crowd "${services[@]}"'
COPY --from=build /apps /apps
USER stampede
WORKDIR /home/stampede

FROM libraries AS build-labs
RUN $BUILD --projects :labs

FROM ${IMAGE_PREFIX}eclipse-temurin:${JAVA_TAG} AS java
RUN cp -RL "$JAVA_HOME" /java

# A lab starts and kills Redis servers of its own.
FROM ${IMAGE_PREFIX}redis:8.8 AS lab
COPY --from=java /java /java
COPY --from=build-labs /source/learn/labs/target/labs.jar /
COPY infra/services.txt infra/services.sh infra/machine.sh infra/java-options.sh infra/class-archive.sh \
     infra/run-cli infra/run-jar /stampede/
RUN chmod -R 755 /stampede
ENV PATH=/java/bin:/stampede:$PATH JAR=/labs.jar
ENTRYPOINT ["run-cli"]
CMD []

# The judge of the course. It builds the steps and the learner's copy when it runs, from the project's folder.
# The one test that needs no Redis fetches what Maven runs tests with.
FROM libraries AS grade
RUN $BUILD --projects :cli \
    && $BUILD --file learn/build-your-own/step-1/pom.xml \
    && $BUILD --file learn/build-your-own/topics/pom.xml -Dmaven.test.skip=false -Dtest=JwtServiceTest \
    && install -D -m 644 tools/cli/target/cli.jar /apps/cli/cli.jar \
    && chmod -R a+rX /source/infra /root && chmod 755 infra/run-cli infra/run-jar
# It runs as the folder's owner, who can read the image's libraries and keeps any others in a volume.
ENV PATH=/source/infra:$PATH \
    MAVEN_ARGS="${MAVEN_MIRROR:+--settings=/source/infra/maven-mirror.xml} -Dmaven.repo.local=/home/stampede/m2 -Dmaven.repo.local.tail=/root/.m2/repository"
ENTRYPOINT ["run-cli", "grade"]
CMD ["--help"]

# The classic builder builds every stage above its target, so the large downloads come last.
FROM libraries AS fetch-zipkin
RUN mvn ${MAVEN_MIRROR:+--settings=infra/maven-mirror.xml} --batch-mode --no-transfer-progress --non-recursive dependency:copy@zipkin \
    && chmod 755 target/zipkin.jar infra/http-get infra/run-zipkin

FROM ${IMAGE_PREFIX}eclipse-temurin:${JAVA_TAG} AS zipkin
COPY --from=fetch-zipkin /source/target/zipkin.jar /source/infra/http-get /source/infra/run-zipkin /
USER nobody
CMD ["bash", "/run-zipkin", "/zipkin.jar", "0.0.0.0", "9411"]

FROM libraries AS build-broker
RUN $BUILD --activate-profiles broker --projects :lab-broker

FROM lab AS lab-broker
COPY --from=build-broker /source/learn/lab-broker/target /broker
ENV LAB_BROKER=/broker
CMD ["broker"]
