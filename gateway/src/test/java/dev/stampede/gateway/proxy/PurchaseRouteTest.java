package dev.stampede.gateway.proxy;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.soldout.Holders;
import dev.stampede.contracts.soldout.Lease;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** The purchase route of a real gateway, with all its filters, in front of a stub of seckill. */
class PurchaseRouteTest {
    private static final long OPEN = 1;
    private static final long SOLD_OUT = 2;
    private static final long SOLD_OUT_LATER = 3;
    private static final long FIRST_MISSING = 100;
    private static final int BUCKET = 3;
    private static final int PORT = Workspace.freePort();
    private static final AtomicLong buyerIds = new AtomicLong(2_000_000);
    private static final CompletableFuture<ErrorCode> whyMissing = new CompletableFuture<>();

    @AutoClose
    private static final StubService SECKILL = new StubService();

    @AutoClose
    private static final StubService OTHERS = new StubService();

    private static ConfigurableApplicationContext gateway;

    @BeforeAll
    static void startTheGateway() {
        SECKILL.answer(request -> new StubService.Response(200, Json.write(replyTo(request))));
        gateway = TestGateway.start(
                PORT,
                OTHERS.address().toString(),
                Map.of(
                        "stampede.services.seckill",
                        SECKILL.address(),
                        "stampede.timeouts.request",
                        "10m",
                        "stampede.limits.redis-timeout",
                        "1m",
                        "stampede.limits.purchase.rate",
                        0.001,
                        "stampede.limits.purchase.capacity",
                        BUCKET));
        // The limiter uses Redis once its probe has got through.
        // A switch in the middle of a test would refill a bucket.
        await().until(() -> {
            long buyerId = buyerIds.incrementAndGet();
            buy(buyer(buyerId), OPEN, "").expect(202);
            buy(buyer(buyerId), OPEN, "").expect(202);
            return TestRedis.SHARED.commands().exists("rate:{rate}:purchase:" + buyerId) == 1;
        });
    }

    @AfterAll
    static void stopTheGateway() {
        gateway.close();
    }

    @Test
    void theBodyIsOptionalAndIsChecked() {
        assertThat(buy(newBuyer(), OPEN, "").expect(202).json().path("quantity").asInt())
                .isOne();
        assertThat(buy(newBuyer(), OPEN, "{\"quantity\":2}")
                        .expect(202)
                        .json()
                        .path("quantity")
                        .asInt())
                .isEqualTo(2);
        for (String bad : List.of("{\"quantity\":0}", "{\"quantity\":101}", "{\"quantity\":2,\"wait\":true}", "{")) {
            buy(newBuyer(), OPEN, bad).expect(400);
        }
    }

    @Test
    void theMethodAndTheTokenAreCheckedBeforeTheBody() {
        new TestClient(PORT).get("/api/sales/1/purchases").expect(405);
        buy(new TestClient(PORT), OPEN, "{").expect(401);
    }

    @Test
    void aRememberedTokenIsRefusedOnceItsKeyIsRemoved() throws Exception {
        TestClient buyer = newBuyer();
        buy(buyer, OPEN, "").expect(202);
        Path file = Workspace.SECRETS.resolve("gateway/jwt-public-key");
        String trusted = Files.readString(file);
        byte[] otherKey = new RSAKeyGenerator(2048).generate().toPublicKey().getEncoded();

        Files.writeString(
                file,
                "-----BEGIN PUBLIC KEY-----\n" + Base64.getMimeEncoder().encodeToString(otherKey)
                        + "\n-----END PUBLIC KEY-----\n");
        try {
            await().until(() -> buy(buyer, OPEN, "").response().statusCode() == 401);
        } finally {
            Files.writeString(file, trusted);
            await().until(() -> buy(newBuyer(), OPEN, "").response().statusCode() == 202);
        }
    }

    @Test
    void aBuyerPastTheRateLimitIsRefusedAndOthersAreNot() {
        TestClient fast = newBuyer();
        for (int i = 0; i < BUCKET; i++) {
            buy(fast, OPEN, "").expect(202);
        }

        assertThat(buy(fast, OPEN, "").expect(429).header("Retry-After")).isNotEmpty();
        buy(newBuyer(), OPEN, "").expect(202);
    }

    @Test
    void aSoldOutAnswerFromMemoryCostsNoPermit() {
        awaitLease(SOLD_OUT);

        TestClient buyer = newBuyer();
        for (int i = 0; i < 2 * BUCKET; i++) {
            buy(buyer, SOLD_OUT, "").expect(409);
        }
        buy(buyer, OPEN, "").expect(202);
    }

    @Test
    void slowQuestionsAboutMissingSalesHoldUpNoLease() {
        var unknown = LongStream.range(FIRST_MISSING, FIRST_MISSING + 100)
                .mapToObj(saleId -> newBuyer().sendAsync("POST", "/api/sales/" + saleId + "/purchases", ""))
                .toList();
        await().until(() -> requestsTo("/internal/missing-sales/") == unknown.size());

        awaitLease(SOLD_OUT_LATER);

        whyMissing.complete(ErrorCode.UNKNOWN_SALE);
        unknown.forEach(answer -> answer.join().expect(404));
    }

    /** Until a purchase of the sale is answered without seckill. */
    private static void awaitLease(long saleId) {
        await().until(() -> {
            long batches = requestsTo(Purchase.PATH);
            buy(newBuyer(), saleId, "").expect(409);
            return requestsTo(Purchase.PATH) == batches;
        });
    }

    private static long requestsTo(String path) {
        return SECKILL.requests().stream()
                .filter(request -> request.uri().startsWith(path))
                .count();
    }

    private static Object replyTo(StubService.Request request) {
        if (request.uri().startsWith(Purchase.PATH)) {
            return new PurchaseResult.Batch(Json.readList(request.body(), Purchase.class).stream()
                    .collect(toMap(Purchase::id, PurchaseRouteTest::resultOf)));
        }
        if (request.uri().startsWith("/internal/leases")) {
            return new Lease(
                    Duration.ofHours(1).toMillis(),
                    1,
                    "v1",
                    Holders.of(List.of()).toBytes());
        }
        return request.uri().startsWith("/internal/missing-sales/") ? whyMissing.join() : Map.of();
    }

    private static PurchaseResult resultOf(Purchase purchase) {
        if (purchase.saleId() == OPEN) {
            return new PurchaseResult.Accepted(Ticket.reserved(purchase, null), 0);
        }
        return PurchaseResult.Refused.of(purchase.saleId() < FIRST_MISSING ? ErrorCode.SOLD_OUT : ErrorCode.LOADING);
    }

    private static TestClient.Answer buy(TestClient buyer, long saleId, String body) {
        return buyer.post("/api/sales/" + saleId + "/purchases", body);
    }

    private static TestClient newBuyer() {
        return buyer(buyerIds.incrementAndGet());
    }

    private static TestClient buyer(long id) {
        return new TestClient(PORT).withToken(TestTokens.buyer(id));
    }
}
