package dev.stampede.common.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.redis.Masters;
import dev.stampede.common.redis.Redissons;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import dev.stampede.testkit.Certificate;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.redisson.api.RedissonClient;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Real Redis servers that speak only TLS, reached by URL with each of the three clients. */
class OwnRedisTest {
    private static final Certificate CERTIFICATE = Certificate.create("redis", "IP:127.0.0.1");

    @ImportAutoConfiguration({SslAutoConfiguration.class, DataRedisAutoConfiguration.class})
    static class Service {
        @Bean
        Masters masters(LettuceConnectionFactory settings) {
            return new Masters(settings, 0);
        }

        @Bean
        RedisCheck check(Masters redis, Environment settings) {
            return new RedisCheck(
                    redis,
                    IntStream.range(0, Partitions.USUAL)
                            .mapToObj(TicketStreams::key)
                            .toList(),
                    settings);
        }
    }

    private final List<Program> servers = new ArrayList<>();

    @AfterEach
    void killTheServers() {
        servers.forEach(Program::kill);
    }

    @Test
    void oneServerIsUsedOnlyIfItsCertificateIsRight() {
        int port = start("single");
        useWithEveryClient("REDISS://127.0.0.1:" + port + "/0 ");

        String otherCa = Certificate.create("other", "IP:127.0.0.1").pem();
        assertThatThrownBy(() -> connect("rediss://127.0.0.1:" + port, otherCa))
                .hasStackTraceContaining("SSLHandshakeException");
        assertThatThrownBy(() -> connect("rediss://localhost:" + port, CERTIFICATE.pem()))
                .hasStackTraceContaining("SSLHandshakeException");
    }

    @Test
    void aBundleTooLargeForAVariableIsReadFromAFileAndAddsToJavasRoots(@TempDir Path folder) throws Exception {
        String others = Certificate.create("bundle", "IP:127.0.0.1").pem().repeat(200);
        Path bundle = Files.writeString(folder.resolve("bundle.pem"), others + CERTIFICATE.pem());
        String url = "rediss://127.0.0.1:" + start("single");

        try (var service = connect(url, "", "--stampede.server-ca-file=" + bundle)) {
            KeyStore trusted = service.getBean(SslBundles.class)
                    .getBundle("servers")
                    .getStores()
                    .getTrustStore();
            assertThat(trusted.size()).isGreaterThan(201);
        }
        assertThatThrownBy(() -> connect(url, "", "--stampede.server-ca-file=" + folder.resolve("none")))
                .hasMessageContaining("STAMPEDE_SERVER_CA_FILE cannot be read");
    }

    @Test
    void aMasterIsFoundThroughASentinel() {
        int port = start("sentinel", Map.of("FIRST_MASTER", "127.0.0.1 " + start("single")));

        useWithEveryClient("rediss-sentinel://127.0.0.1:" + port + "/stampede");
    }

    @Test
    void aClusterIsUsed() {
        int port = start(
                "cluster",
                "--cluster-port",
                "" + Workspace.freePort(),
                "--cluster-announce-ip",
                "127.0.0.1",
                "--min-replicas-to-write",
                "0");
        ask(port, "cluster", "addslotsrange", "0", "16383");
        await().until(() -> ask(port, "cluster", "info").contains("cluster_state:ok"));

        useWithEveryClient("rediss-cluster://127.0.0.1:" + port);
    }

    @Test
    void allThatIsMissingIsNamedWithoutConfig() {
        int port = start(
                "single",
                "--maxmemory-policy",
                "allkeys-lru",
                "--appendfsync",
                "everysec",
                "--rename-command",
                "WAIT",
                "");
        String url = "rediss://127.0.0.1:" + port;

        assertThatThrownBy(() -> connect(url, CERTIFICATE.pem()))
                .rootCause()
                .hasMessageContainingAll(
                        "must be noeviction",
                        "appendfsync must be always",
                        "lacks the command WAIT",
                        "STAMPEDE_ACCEPT_DATA_LOSS");
        assertThatThrownBy(() -> connect(url, CERTIFICATE.pem(), "--stampede.accept-data-loss=true"))
                .rootCause()
                .hasMessageContaining("noeviction")
                .hasMessageNotContaining("appendfsync");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cache:6379                    | must look like
            rediss://:secret@cache:port   | must look like
            rediss://a,b                  | For several hosts
            rediss://cache/2              | only database 0
            rediss-sentinel://a,b         | the master's name
            https://cache                 | must begin with
            """)
    void aWrongUrlIsExplainedAndNotRepeated(String url, String cause) {
        assertThatThrownBy(() -> connect(url, "")).hasMessageContaining(cause).hasMessageNotContaining("secret");
    }

    private static void useWithEveryClient(String url) {
        try (var service = connect(url, CERTIFICATE.pem())) {
            service.getBean(StringRedisTemplate.class).opsForValue().set("sale:{p1}:tls", "yes");
            String read = service.getBean(Masters.class)
                    .using("{p1}", master -> master.commands().get("sale:{p1}:tls"));
            assertThat(read).isEqualTo("yes");
            RedissonClient redisson = Redissons.connect(
                    service.getBean(DataRedisProperties.class),
                    service.getBean(SslBundles.class),
                    Duration.ofSeconds(5));
            try {
                assertThat(redisson.<String>getBucket("sale:{p1}:tls").get()).isEqualTo("yes");
            } finally {
                redisson.shutdown();
            }
        }
    }

    private static ConfigurableApplicationContext connect(String url, String ca, String... more) {
        var arguments = Stream.of(
                "--spring.application.name=seckill",
                "--spring.config.import=classpath:stampede-common.yaml",
                "--stampede.secrets=" + Workspace.SECRETS.resolve("seckill"),
                "--stampede.timeouts.request=10s",
                "--stampede.redis.url=" + url,
                "--stampede.server-ca=" + ca);
        return new SpringApplicationBuilder(Service.class)
                .web(WebApplicationType.NONE)
                .run(Stream.concat(arguments, Stream.of(more)).toArray(String[]::new));
    }

    private int start(String role, String... options) {
        return start(role, Map.of(), options);
    }

    private int start(String role, Map<String, String> variables, String... options) {
        int port = Workspace.freePort();
        var command = new ArrayList<>(List.of(
                Repository.ROOT.resolve("infra/redis/server").toString(),
                role,
                Workspace.folder("tls-" + port).toString(),
                Workspace.SECRETS.resolve("redis").toString()));
        command.addAll(CERTIFICATE.forRedis(port));
        command.addAll(List.of(options));
        var server = new Program("tls-" + port, command);
        variables.forEach(server::with);
        servers.add(server);
        server.start();
        server.awaitReady(() -> ask(port, "ping").contains("PONG"));
        return port;
    }

    private static String ask(int port, String... command) {
        var cli = Stream.of("redis-cli", "--tls", "--insecure", "-p", Integer.toString(port));
        var program = new Program(
                        "cli-" + port, Stream.concat(cli, Stream.of(command)).toList())
                .with("REDISCLI_AUTH", Workspace.secret("redis/password"));
        program.run();
        return program.log();
    }
}
