package dev.stampede.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.TicketQuery;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** Crowds at a real gateway with small limits, in front of stubs. */
class CrowdsTest {

    private static final int BUCKET = 5;
    private static final Duration TIMEOUT = Duration.ofSeconds(4);
    private static final int PORT = Workspace.freePort();
    private static final AtomicLong buyerIds = new AtomicLong(1_000_000);

    @AutoClose
    private static final StubService ORDER = new StubService();

    @AutoClose
    private static final StubService SECKILL = new StubService();

    @AutoClose
    private static final StubService OTHERS = new StubService();

    private static ConfigurableApplicationContext gateway;

    @BeforeAll
    static void startTheGateway() {
        gateway = TestGateway.start(
                PORT,
                OTHERS.address().toString(),
                Map.of(
                        "stampede.services.order",
                        ORDER.address(),
                        "stampede.services.seckill",
                        SECKILL.address(),
                        "stampede.timeouts.request",
                        TIMEOUT,
                        "stampede.limits.api.rate",
                        0.001,
                        "stampede.limits.api.capacity",
                        BUCKET,
                        "gateway.queues.api.max-in-flight",
                        2,
                        "gateway.queues.api.max-wait",
                        "1m",
                        "gateway.queues.api.usual-time",
                        "6s"));
    }

    @AfterAll
    static void stopTheGateway() {
        gateway.close();
    }

    @Test
    void aCrowdAtOneRouteIsCutToItsQueueAndHoldsUpNoOtherRequest() {
        var buyers = Stream.generate(CrowdsTest::newBuyer).limit(40).toList();
        ORDER.answer(request -> {
            // A freeze would stop the reads too.
            await().pollDelay(Duration.ZERO)
                    .until(() -> request.method().equals("GET")
                            || ORDER.requests().stream()
                                    .anyMatch(it -> it.method().equals("GET")));
            return new StubService.Response(200, "{}");
        });

        var answers = buyers.stream()
                .map(buyer -> buyer.sendAsync("POST", "/api/orders", "{}"))
                .toList();

        // Two are in flight, and twenty wait.
        await().until(() -> answers.stream().filter(CompletableFuture::isDone).count() == 18);
        answers.stream()
                .filter(CompletableFuture::isDone)
                .forEach(refused -> refused.join().expectProblem(503, "unavailable", "Too many people"));
        await().untilAsserted(() -> assertThat(ORDER.requests()).hasSize(2));
        newBuyer().get("/api/orders").expect(200);
        assertThat(answers)
                .filteredOn(answer -> answer.join().response().statusCode() == 200)
                .hasSize(22);
    }

    @Test
    void badTokensSlowTheirOwnConnectionAndLockOutNoGoodToken() throws Exception {
        String good = TestTokens.buyer(buyerIds.incrementAndGet());
        String forged = good.substring(0, good.lastIndexOf('.')) + signatureOf(TestTokens.buyer(2));
        try (var connection =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            for (int i = 0; i < BUCKET; i++) {
                send(connection, "POST", "/api/sales/1/purchases", forged)
                        .expectProblem(401, "unauthenticated", "signature");
            }
            long start = System.nanoTime();

            send(connection, "POST", "/api/sales/1/purchases", forged).expectProblem(429, "rate_limited", "token");
            send(connection, "GET", "/api/cart", forged).expectProblem(429, "rate_limited", "token");

            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
            send(connection, "GET", "/api/cart", good).expect(200);
        }
        newBuyer().get("/api/cart").expect(200);
    }

    @Test
    void streamsThatOpenTogetherAreAllServedEvenIfThatTakesLongerThanOneRequestMay() {
        // Each stream is of another sale, and so takes a call of its own. The gateway makes two at a time.
        int streams = 50;
        SECKILL.answer(request -> {
            if (request.uri().equals("/internal/tickets")) {
                Uninterruptibles.sleepUninterruptibly(TIMEOUT.dividedBy(20));
            }
            return new StubService.Response(200, "[{\"tickets\": []}]");
        });
        HttpClient browsers =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        try {
            var opened = IntStream.rangeClosed(1, streams)
                    .mapToObj(saleId -> request(
                            "GET",
                            "/api/sales/" + saleId + "/tickets/events",
                            TestTokens.buyer(buyerIds.incrementAndGet())))
                    .map(request -> browsers.sendAsync(request, HttpResponse.BodyHandlers.ofLines()))
                    .toList();

            assertThat(opened).extracting(stream -> stream.join().statusCode()).containsOnly(200);
        } finally {
            browsers.shutdownNow();
        }
    }

    @Test
    void aNewStreamIsRefusedWhenSeckillFailsOrItsSaleIsLoading() {
        SECKILL.answer(500, "{}");
        newBuyer().get("/api/sales/1000/tickets/events").expectProblem(503, "unavailable", "seckill service");

        SECKILL.answer(200, "[" + Json.write(new TicketQuery.Answer(List.of(), ErrorCode.LOADING)) + "]");
        await().untilAsserted(() ->
                newBuyer().get("/api/sales/1000/tickets/events").expectProblem(503, "unavailable", "being loaded"));
    }

    @Test
    void theTimetablesStreamTellsOfAChangeAndNotOfTheTime() throws Exception {
        var reads = new AtomicLong();
        SECKILL.answer(request -> {
            long read = request.uri().equals("/api/sales") ? reads.incrementAndGet() : 0;
            String sales = "[{\"available\": %d, \"serverTime\": %d}]".formatted(read < 3 ? 2 : 1, read);
            return new StubService.Response(200, "{\"serverTime\": %d, \"slots\": %s}".formatted(read, sales));
        });
        HttpClient browser =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        try {
            var events = browser.send(
                            request("GET", "/api/sales/events", TestTokens.buyer(1)),
                            HttpResponse.BodyHandlers.ofLines())
                    .body()
                    .filter(line -> line.startsWith("data:"));

            assertThat(events.limit(2).toList()).hasSize(2).doesNotHaveDuplicates();
            assertThat(reads).hasValueGreaterThanOrEqualTo(3);
        } finally {
            // This gateway's slow rate would leave the address's bucket empty for the other tests.
            TestRedis.SHARED.commands().del("rate:{rate}:address:127.0.0.1");
            browser.shutdownNow();
        }
    }

    @Test
    void aReadThatIsTheSameForAllHasNoRateLimitOnceItHasHadAGoodReply() {
        SECKILL.answer(request -> new StubService.Response(request.uri().endsWith("/77") ? 200 : 404, "{}"));
        await().until(() -> isUnlimited("/api/sales/77"));

        SECKILL.answer(200, "{\"available\": 3}");
        assertThat(newBuyer().get("/api/sales/77").expect(200).response().body())
                .contains("3");
        assertThat(SECKILL.requests().getLast().headers().getFirst("Authorization"))
                .isNull();
        assertThat(isUnlimited("/api/sales/77/tickets")).isFalse();

        SECKILL.answer(404, "{}");
        assertThat(isUnlimited("/api/sales/77")).isFalse();
    }

    private static boolean isUnlimited(String path) {
        TestClient buyer = newBuyer();
        return Stream.generate(() -> buyer.get(path).response().statusCode())
                .limit(4 * BUCKET)
                .noneMatch(status -> status == 429);
    }

    private static TestClient newBuyer() {
        return new TestClient(PORT).withToken(TestTokens.buyer(buyerIds.incrementAndGet()));
    }

    private static String signatureOf(String token) {
        return token.substring(token.lastIndexOf('.'));
    }

    private static TestClient.Answer send(HttpClient connection, String method, String path, String token)
            throws Exception {
        return new TestClient.Answer(
                connection.send(request(method, path, token), HttpResponse.BodyHandlers.ofString()));
    }

    private static HttpRequest request(String method, String path, String token) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + PORT + path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .header("Authorization", "Bearer " + token)
                .build();
    }
}
