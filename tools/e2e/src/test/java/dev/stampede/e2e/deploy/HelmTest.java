package dev.stampede.e2e.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Jars;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

/**
 * The chart, installed and upgraded on a real API server. No pod runs there. In their place, the test starts each
 * service as a process, with the variables and secrets of its Deployment, on servers that speak only TLS.
 */
class HelmTest {
    private static final String CHART = " shop infra/helm/stampede ";
    private static final List<String> SERVICES =
            List.of("auth", "catalog", "cart", "seckill", "order", "pay-sandbox", "gateway");

    private static ApiServer kubernetes;

    private final Path folder = Workspace.folder("pods");
    private final List<Program> pods = new ArrayList<>();

    @BeforeAll
    static void startKubernetes() throws IOException {
        kubernetes = new ApiServer();
    }

    @AfterAll
    static void stopKubernetes() {
        kubernetes.close();
    }

    @AfterEach
    void killThePods() {
        pods.forEach(Program::kill);
    }

    @Test
    void everythingThatTheChartRendersPassesTheRestrictedPolicy() {
        String everything =
                "--set demo=true,ingress.enabled=true,ingress.tlsSecret=tls,load.enabled=true,networkPolicy.monitoringNamespace=monitoring";
        kubernetes.run("helm lint --strict infra/helm/stampede " + everything);

        String created = kubernetes.run("helm template all infra/helm/stampede " + everything
                + " | kubectl create --dry-run=server --warnings-as-errors -f -");

        assertThat(created)
                .contains(
                        "statefulset.apps/all-mysql",
                        "job.batch/all-load-1",
                        "ingress.",
                        "horizontalpodautoscaler.",
                        "poddisruptionbudget.",
                        "networkpolicy.");
        assertThat(
                        kubernetes.run(
                                "helm template own infra/helm/stampede --set demo=false,existingSecret=stampede-keys,mysql.urlSecret=db | kubectl create --dry-run=server -f - --output yaml"))
                .contains("STAMPEDE_MYSQL_URL")
                .doesNotContain("kind: Secret", "/apps/pay-sandbox", "STAMPEDE_MYSQL_HOST");
        assertThat(kubernetes.run("infra/server-setup '" + Workspace.SECRETS + "' kubernetes | kubectl apply -f -"))
                .contains("secret/stampede-keys created");
    }

    @Test
    void anUpgradeThatSaysNothingKeepsARealShopReal() {
        String release = " real infra/helm/stampede --namespace real ";
        kubernetes.run("helm install" + release + "--create-namespace --set demo=false");

        kubernetes.run("helm upgrade" + release + "--set 'trustedProxies={10.0.0.0/8}'");

        assertThat(kubernetes.run("kubectl --namespace real set env deployments --all --list"))
                .contains("STAMPEDE_DEMO=false")
                .doesNotContain("STAMPEDE_DEMO=true", "real-pay-sandbox, container");
    }

    @Test
    void theServersGetTheirSettingsAndALoadBalancerKeepsTheVisitorsAddresses() {
        kubernetes.run(
                "helm install sized infra/helm/stampede --namespace sized --create-namespace --set demo=true,serviceType=LoadBalancer"
                        + ",settings.STAMPEDE_REDIS_MAXMEMORY=300m,settings.STAMPEDE_MYSQL_BUFFER_POOL=1g");

        assertThat(kubernetes.run("kubectl --namespace sized set env statefulsets --all --list"))
                .contains("STAMPEDE_REDIS_MAXMEMORY=300m", "STAMPEDE_MYSQL_BUFFER_POOL=1g", "STAMPEDE_OWN_MEMORY=true");
        assertThat(kubernetes
                        .get("--namespace sized service sized-gateway")
                        .at("/spec/externalTrafficPolicy")
                        .asString())
                .isEqualTo("Local");
    }

    @Test
    void aRotatedKeyOutlastsAnUpgradeAndTheOldOneIsTrustedUntilItIsRevoked() throws IOException {
        String release = " keys infra/helm/stampede --namespace keys ";
        kubernetes.run("helm install" + release + "--create-namespace --set demo=true");
        List<String> before = trustedKeys();

        rotateKey("");
        kubernetes.run("helm upgrade" + release + "--set demo=true");
        List<String> rotated = trustedKeys();
        rotateKey("--revoke");

        assertThat(rotated).hasSize(2).endsWith(before.getFirst());
        assertThat(trustedKeys()).hasSize(1).doesNotContainAnyElementsOf(rotated);
    }

    /** No pod runs here, so no rollout would ever finish. */
    private static void rotateKey(String option) {
        kubernetes.run(
                "kubectl() { [ \"$1\" = rollout ] || command kubectl --namespace keys \"$@\"; }; export -f kubectl;"
                        + " infra/helm/rotate-key keys " + option);
    }

    /** The public keys that a new pod gets. The first is the one that signs. */
    private List<String> trustedKeys() throws IOException {
        mountSecret(kubernetes.get("--namespace keys secret keys-keys").path("data"));
        return List.of(
                Files.readString(secretsOf("gateway").resolve("jwt-public-key")).split("(?=-----BEGIN)"));
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void anUpgradeKeepsTheKeysAndItsEnvironmentRunsAShopOnServersOfOnesOwn() throws IOException {
        assertThat(kubernetes.run("! helm install" + CHART + "2>&1")).contains("--set demo=false for a real shop");
        kubernetes.run("helm install" + CHART + "--set demo=true");
        assertThat(kubernetes.run("! helm upgrade" + CHART + "--set demo=false 2>&1"))
                .contains("was installed with demo=true");
        assertThat(kubernetes.run("! helm upgrade" + CHART + "--set redis.url=rediss://127.0.0.1:1 2>&1"))
                .contains("may hold accepted tickets");
        kubernetes.run("kubectl delete statefulset shop-redis");
        JsonNode keys = kubernetes.get("secret shop-keys").path("data");
        try (var servers = new OwnServers()) {
            int port = Workspace.freePort();
            IntStream.range(0, 8).forEach(_ -> Workspace.freePort());
            kubernetes.run(("helm upgrade" + CHART
                            + "--set firstPort=%d,load.enabled=true,mysql.url=mysql://127.0.0.1:%d,redis.url=rediss://127.0.0.1:%d"
                            + ",settings.STAMPEDE_REHEARSAL=0s,settings.STAMPEDE_FAULTBUTTONS=true,settings.STAMPEDE_PARTITIONS_COUNT=64 --set-file 'serverCa=%s' --set-json 'load.args=[\"--buyers=200\",\"--stock=20\",\"--pay=1\"]'")
                    .formatted(port, servers.mysqlPort, servers.redisPort, servers.certificate.file()));
            assertThat(kubernetes.get("secret shop-keys").path("data")).isEqualTo(keys);
            assertThat(kubernetes.run("! helm upgrade" + CHART + "--set demo=true 2>&1"))
                    .contains("in a MySQL of your own");
            assertThat(kubernetes.get("statefulsets").path("items")).isEmpty();
            mountSecret(keys);
            mountCaAndDns();
            for (String server : List.of("mysql", "redis")) {
                assertThat(servers.feed(
                                server,
                                "'%s' '%s' %s"
                                        .formatted(
                                                Repository.ROOT.resolve("infra/server-setup"), secretsOf("."), server)))
                        .isZero();
            }

            // Two replicas of order meet the empty schema at the same time.
            int secondOrder = Workspace.freePort();
            var probes = new HashMap<Program, Integer>();
            probes.put(
                    start(pod("deployment shop-order", "order", "order-2", keys).with("SERVER_PORT", "" + secondOrder)),
                    secondOrder);
            for (String service : SERVICES) {
                JsonNode probe = kubernetes
                        .get("deployment shop-" + service)
                        .at("/spec/template/spec/containers/0/readinessProbe/httpGet");
                probes.put(
                        start(pod("deployment shop-" + service, service, service, keys)),
                        probe.path("port").asInt());
            }
            probes.forEach((pod, health) -> pod.awaitReady(() -> new Client("http://127.0.0.1:" + health, null)
                            .once("GET", "/actuator/health/readiness", null)
                            .status()
                    == 200));

            // A demo on servers of one's own has no fault buttons, even if it asks for them.
            String credential = new String(
                            Base64.getDecoder()
                                    .decode(keys.path("auth.service-credential").asString()),
                            UTF_8)
                    .strip();
            for (int service : List.of(port, secondOrder)) {
                new TestClient(service)
                        .withHeader("Stampede-Service-Credential", credential)
                        .post("/internal/faults/halt", "{}")
                        .expect(404);
            }

            Program load = pod("job shop-load-2", "cli", "load", keys);
            assertThat(load.run()).as(load::log).isZero();
            assertThat(keys.path("demo-password")).isNotEqualTo(keys.path("admin-password"));
            assertThat(load.log()).containsPattern("(?i)sale 1\\d{12}");

            assertThat(servers.feed("mysql", "echo 'SET GLOBAL innodb_flush_log_at_trx_commit = 2'"))
                    .isZero();
            Program unsafe = pod("deployment shop-order", "order", "unsafe", keys)
                    .with("SERVER_PORT", "" + Workspace.freePort());
            assertThat(unsafe.run()).isNotZero();
            assertThat(unsafe.log()).contains("innodb_flush_log_at_trx_commit must be 1");
            Program misled = pod("deployment shop-auth", "auth", "misled", keys)
                    .with("STAMPEDE_MYSQL_URL", "mysql://shop-auth:" + servers.mysqlPort);
            assertThat(misled.run())
                    .as("with a host name that the certificate is not for")
                    .isNotZero();
            assertThat(misled.log()).containsIgnoringCase("certificate");
        }
    }

    private Program start(Program pod) {
        pods.add(pod);
        pod.start();
        return pod;
    }

    private static void mountSecret(JsonNode keys) throws IOException {
        Files.deleteIfExists(Workspace.folder("pods/keys").resolve("retired-key"));
        for (var key : keys.properties()) {
            Files.write(
                    Workspace.folder("pods/keys").resolve(key.getKey()),
                    Base64.getDecoder().decode(key.getValue().asString()));
        }
    }

    private void mountCaAndDns() throws IOException {
        Files.writeString(
                folder.resolve("ca.pem"),
                kubernetes.get("configmap shop-server-ca").at("/data/ca.pem").asString());
        Files.writeString(
                folder.resolve("hosts"),
                kubernetes
                        .get("services")
                        .path("items")
                        .valueStream()
                        .map(service -> service.at("/metadata/name").asString())
                        .collect(joining(" ", "127.0.0.1 localhost ", "\n")));
    }

    /** Runs the init container. */
    private Path secretsOf(String name) {
        Path secrets = Workspace.folder("pods/secrets-" + UUID.randomUUID());
        new Program(
                        "pod-secrets",
                        List.of(
                                Repository.ROOT.resolve("infra/pod-secrets").toString(),
                                folder.resolve("keys").toString(),
                                name,
                                secrets.toString()))
                .runToSuccess();
        return secrets;
    }

    /** The container's own arguments and variables, with its folders moved and its ports on loopback. */
    private Program pod(String resource, String module, String name, JsonNode keys) {
        JsonNode container = kubernetes.get(resource).at("/spec/template/spec/containers/0");
        assertThat(container.at("/command/1").asString()).isEqualTo("/apps/%s/%s.jar", module, module);
        var arguments = Stream.concat(
                        container.path("command").valueStream().skip(2),
                        container.path("args").valueStream())
                .map(JsonNode::asString)
                .toList();
        Program program = Jars.program(module, "pod-" + name, arguments);
        for (JsonNode variable : container.path("env")) {
            String value = variable.has("valueFrom")
                    ? new String(
                            Base64.getDecoder()
                                    .decode(keys.path(variable.at("/valueFrom/secretKeyRef/key")
                                                    .asString())
                                            .asString()),
                            UTF_8)
                    : variable.path("value").asString("");
            program.with(
                    variable.path("name").asString(),
                    switch (value) {
                        case "/secrets" -> secretsOf(module).toString();
                        case "/server-ca/ca.pem" -> folder.resolve("ca.pem").toString();
                        case "/tmp" -> folder.toString();
                        case "0.0.0.0" -> "127.0.0.1";
                        default -> value;
                    });
        }
        return program.with("JAVA_TOOL_OPTIONS", "-Djdk.net.hosts.file=" + folder.resolve("hosts"));
    }
}
