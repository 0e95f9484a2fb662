package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HardeningTest {
    private final Shop shop = Shop.SHARED;
    private final String name = "user " + UUID.randomUUID();
    private final String password = "secret " + UUID.randomUUID();

    @ParameterizedTest
    @CsvSource({
        "gateway, rate:x, sale:x",
        "catalog, catalog:x, cart:x",
        "cart, cart:x, orders:x",
        "seckill, sale:x, payments:x",
        "order, payments:x, sale:x"
    })
    void aServiceReachesOnlyItsOwnKeysAndNoDangerousCommand(String service, String own, String foreign) {
        var account = RedisURI.Builder.redis("127.0.0.1", shop.redis.port())
                .withAuthentication(service, Workspace.secret(service + "/redis-password"));
        try (var client = RedisClient.create(account.build())) {
            var redis = client.connect().sync();
            assertThat(redis.get(own)).isNull();
            Stream.<ThrowingCallable>of(
                            () -> redis.get(foreign),
                            () -> redis.keys("*"),
                            redis::scan,
                            () -> redis.clusterGetKeysInSlot(1, 1),
                            redis::flushdb,
                            redis::scriptFlush,
                            () -> redis.configGet("dir"),
                            redis::aclList)
                    .forEach(command -> assertThatThrownBy(command).hasMessageContaining("NOPERM"));
        }
    }

    @Test
    void aServiceReachesOnlyItsOwnSchema() {
        assertThatThrownBy(() -> shop.mysql.query("order", "SELECT password_hash FROM stampede_auth.accounts"))
                .hasStackTraceContaining("denied");
    }

    @Test
    void rotatingTheSigningKeySignsNobodyOut() throws IOException {
        register();
        Answer login = login(name, password).expect(200);
        Client old = shop.anonymous().as(login.text("accessToken"));
        Sale sale = Sale.withStock(5, "limitPerBuyer", 5);

        var rotation = new Program(
                "rotate-key",
                List.of(Repository.ROOT.resolve("infra/rotate-key").toString(), Workspace.SECRETS.toString()));
        assertThat(rotation.run()).as(rotation::log).isZero();

        Client fresh = old.as(shop.anonymous()
                .post("/api/auth/refresh", Map.of("refreshToken", login.text("refreshToken")))
                .expect(200)
                .text("accessToken"));
        assertThat(headerOf(fresh)).isNotEqualTo(headerOf(old));
        assertThat(shop.anonymous().get("/.well-known/jwks.json").each("keys", "kid"))
                .hasSize(2);
        for (Client client : List.of(old, fresh)) {
            sale.buy(client).expect(202);
            client.get("/api/orders").expect(200);
        }

        // What --revoke does, but the other way round, since the other tests' buyers have the old key's tokens.
        Path gatewayKeys = Workspace.SECRETS.resolve("gateway/jwt-public-key");
        String both = Files.readString(gatewayKeys);
        Files.writeString(gatewayKeys, both.substring(both.lastIndexOf("-----BEGIN")));
        try {
            await().until(() -> sale.buy(fresh, "once", null).status() == 401);
        } finally {
            Files.writeString(gatewayKeys, both);
            Stream.of(0, 1)
                    .forEach(i -> await().until(() ->
                            sale.buy(fresh.via(shop.gateway(i)), "once", null).accepted()));
        }
    }

    @Test
    void anAnsweredPurchaseLeavesNoRequestInMemory() {
        Sale sale = Sale.withStock(1);
        Instance gateway = shop.gateway(0);
        Crowd.all(shop.buyers(1000), buyer -> buyer.via(gateway).once("POST", sale.purchases(), null));

        var histogram = new Program(
                "histogram", List.of("jcmd", Long.toString(gateway.program().pid()), "GC.class_histogram"));
        histogram.runToSuccess();
        assertThat(histogram.log()).contains("PurchaseRoute");
        assertThat(histogram.log().lines().filter(line -> line.endsWith(".HttpServerOperations")))
                .allMatch(line -> Integer.parseInt(line.strip().split(" +", -1)[1]) < 300);
    }

    @Test
    void guessingOneNamesPasswordIsSlowedAndHarmsNoOther() {
        register();
        IntStream.range(0, 10).forEach(i -> login(name, "guess " + i).expect(401));

        Answer refused = login(" " + name.toUpperCase(Locale.ROOT), password)
                .expectProblem(429, "rate_limited", "wrong passwords");

        assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(2, 60);
        login("bob", "stampede-demo").expect(200);
        shop.mysql.query("auth", "UPDATE throttles SET forgiven_at = forgiven_at - INTERVAL 60 SECOND");
        login(name, password).expect(200);
    }

    @Test
    void aPurchasesRequestIdReachesItsOrdersLogLineAndNoSecretDoes() {
        register();
        Answer login = login(name, password).expect(200);
        Client buyer = shop.anonymous().as(login.text("accessToken"));
        Sale sale = Sale.withStock(2, "limitPerBuyer", 2);
        buyer.post("/api/auth/login", "{\"password\": " + password).expect(400);
        buyer.as(buyer.token() + "x").get("/api/orders").expect(401);

        Answer named = buyer.post(sale.purchases(), null, "X-Request-Id", "trace-" + sale.id())
                .expect(202);
        Answer unnamed = buyer.post(sale.purchases(), null, "X-Request-Id", "not plain %n")
                .expect(202);
        sale.settle();

        assertThat(named.header("X-Request-Id")).isEqualTo("trace-" + sale.id());
        assertThat(buyer.get("/api/orders").header("X-Request-Id")).hasSize(28);
        String logs = Shop.SERVICES.stream()
                .flatMap(service -> shop.instancesOf(service).stream())
                .map(instance -> instance.program().log())
                .collect(Collectors.joining());
        assertThat(Stream.of(named.text("id") + "=trace-" + sale.id(), unnamed.header("X-Request-Id")))
                .allMatch(logs::contains);
        assertThat(Stream.of(
                        password,
                        "stampede-demo",
                        "Bearer ey",
                        buyer.token(),
                        login.text("refreshToken"),
                        Workspace.secret("order/redis-password"),
                        Workspace.secret("order/mysql-password"),
                        Workspace.secret("order/service-credential")))
                .noneMatch(logs::contains);
    }

    private void register() {
        shop.anonymous()
                .post("/api/auth/register", Map.of("username", name, "password", password))
                .expect(201);
    }

    private Answer login(String username, String guess) {
        shop.redis.commands().del("rate:{rate}:login:127.0.0.1");
        return shop.anonymous().once("POST", "/api/auth/login", Map.of("username", username, "password", guess));
    }

    private static String headerOf(Client client) {
        return client.token().substring(0, client.token().indexOf('.'));
    }
}
