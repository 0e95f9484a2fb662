package dev.stampede.e2e.shop;

import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.Workspace;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The shop that all these tests share: one of each service and two of those on the purchase path, on real Redis and
 * MySQL. The two live in time zones a day apart, and MySQL in a third.
 */
public final class Shop {

    public static final int MAX_BACKLOG = 2500;

    public static final List<String> SERVICES = List.of("gateway", "auth", "catalog", "cart", "seckill", "order");
    private static final List<String> DOUBLED = List.of("gateway", "seckill", "order");
    private static final List<String> ZONES = List.of("Pacific/Kiritimati", "Pacific/Pago_Pago");

    public static final Shop SHARED = new Shop();

    public final TestRedis redis = TestRedis.SHARED;
    public final TestMySql mysql = TestMySql.SHARED;

    public final Client zipkin = new Client("http://127.0.0.1:" + Workspace.freePort(), null);

    private final Map<String, List<Instance>> instances = new HashMap<>();
    private final List<String> settings = new ArrayList<>();
    private final List<String> buyerTokens = new ArrayList<>();
    private String adminToken;
    private Instant adminTokenGoodUntil = Instant.EPOCH;

    private Shop() {
        Jars.startZipkin(URI.create(zipkin.address()).getPort());
        Jars.unpackAll(SERVICES);
        var ports = new HashMap<String, List<Integer>>();
        for (String service : SERVICES) {
            ports.put(
                    service,
                    Stream.generate(Workspace::freePort)
                            .limit(DOUBLED.contains(service) ? 2 : 1)
                            .toList());
            if (!service.equals("gateway")) {
                settings.add("--stampede.services." + service + "="
                        + ports.get(service).stream()
                                .map(port -> "http://127.0.0.1:" + port)
                                .collect(Collectors.joining(",")));
            }
        }
        int sandboxPort = Workspace.freePort();
        settings.add("--stampede.services.pay-sandbox=http://127.0.0.1:" + sandboxPort);
        int crowdPort = Workspace.freePort();
        settings.add("--stampede.services.crowd=http://127.0.0.1:" + crowdPort);
        String gatewayUrl = "http://127.0.0.1:" + ports.get("gateway").getFirst();
        settings.add("--stampede.gateway-url=" + gatewayUrl);
        settings.add("--stampede.redis.port=" + redis.port());
        settings.add("--stampede.mysql.port=" + mysql.port());
        settings.add("--stampede.rehearsal=0s");
        settings.add("--stampede.demo=true");
        settings.add("--stampede.fault-buttons=true");
        settings.add("--stampede.smtp-url="); // The demo's own server, whatever the environment says.
        settings.add("--stampede.public-url=" + gatewayUrl);
        settings.add("--stampede.tracing.url=" + zipkin.address());
        settings.add("--stampede.tracing.viewer=" + zipkin.address());
        // Or a short stall of the machine gives each gateway a bucket of its own.
        settings.add("--stampede.limits.redis-timeout=2s");
        settings.add("--order.webhooks.allow-private-addresses=true");
        settings.add("--seckill.reconcile-every=1s");
        settings.add("--seckill.purchase.max-backlog=" + MAX_BACKLOG);
        ports.forEach((service, own) -> instances.put(
                service,
                IntStream.range(0, own.size())
                        .mapToObj(
                                i -> new Instance(service, service + "-" + (i + 1), own.get(i), ZONES.get(i), settings))
                        .toList()));
        instances.put("pay-sandbox", List.of(new Instance("pay-sandbox", "pay-sandbox", sandboxPort, "UTC", settings)));
        instances.put(
                "crowd",
                List.of(Instance.crowd(
                        crowdPort,
                        gatewayUrl,
                        part("gateway"),
                        part("seckill"),
                        part("order"),
                        part("pay-sandbox"),
                        "--part=redis=127.0.0.1:" + redis.port())));
        heal();
    }

    private String part(String service) {
        return instancesOf(service).stream()
                .map(instance -> URI.create(instance.url()).getAuthority())
                .collect(Collectors.joining(",", "--part=" + service + "=", ""));
    }

    /** Starts whatever a test has killed or frozen, and returns when both gateways reach everything. */
    public void heal() {
        redis.start();
        mysql.start();
        instances.values().forEach(both -> both.forEach(Instance::revive));
        instances.values().forEach(both -> both.forEach(Instance::awaitReady));
        // Twice, because calls take turns between the instances.
        for (String path :
                List.of("/api/sales", "/api/sales/0", "/api/products", "/api/cart", "/api/orders", "/api/auth/me")) {
            IntStream.range(0, 4).forEach(i -> admin().via(gateway(i / 2)).get(path));
        }
    }

    public List<Instance> instancesOf(String service) {
        return instances.get(service);
    }

    /** A further instance that nothing routes to. It is not started. */
    public Instance extra(String service, String name, String... overrides) {
        var arguments = Stream.concat(settings.stream(), Stream.of(overrides)).toList();
        return new Instance(service, name, Workspace.freePort(), "UTC", arguments);
    }

    public Instance gateway(int turn) {
        return instancesOf("gateway").get(turn % 2);
    }

    public Client anonymous() {
        return gateway(0).client();
    }

    public synchronized Client admin() {
        if (Instant.now().isAfter(adminTokenGoodUntil)) {
            adminToken = anonymous()
                    .post("/api/auth/login", Map.of("username", "admin", "password", "stampede-demo"))
                    .expect(200)
                    .text("accessToken");
            adminTokenGoodUntil = Instant.now().plus(Duration.ofMinutes(5));
        }
        return anonymous().as(adminToken);
    }

    /** Always the same buyers, half on each gateway. */
    public List<Client> buyers(int count) {
        if (buyerTokens.size() < count) {
            buyerTokens.addAll(newTokens(count - buyerTokens.size()));
        }
        return IntStream.range(0, count)
                .mapToObj(i -> gateway(i).client().as(buyerTokens.get(i)))
                .toList();
    }

    /** One with no orders and full rate limits. */
    public Client newBuyer() {
        return anonymous().as(newTokens(1).getFirst());
    }

    /** Half on each gateway. */
    public List<Client> newBuyers(int count) {
        List<String> tokens = newTokens(count);
        return IntStream.range(0, count)
                .mapToObj(i -> gateway(i).client().as(tokens.get(i)))
                .toList();
    }

    private List<String> newTokens(int count) {
        return admin().post("/api/admin/test-buyers", Map.of("count", count))
                .expect(200)
                .body()
                .path("tokens")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }
}
