package dev.stampede.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.payment.CodeRefusal;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** A real gateway in front of an order service that is stuck, so that the requests for one order wait. */
class OneOrderQueueTest {
    @AutoClose
    private static final StubService ORDER = new StubService();

    private static final TestClient VISITOR = new TestClient(Workspace.freePort());

    private static final ConfigurableApplicationContext GATEWAY = TestGateway.start(
            VISITOR.port(),
            ORDER.address().toString(),
            Map.of(
                    "gateway.queues.order.max-in-flight", 1,
                    "gateway.queues.order.max-wait", "10m",
                    "gateway.queues.order.usual-time", "1s",
                    "stampede.timeouts.request", "60s"));

    private final CompletableFuture<Boolean> saved = new CompletableFuture<>();

    @AfterAll
    static void stopTheGateway() {
        GATEWAY.close();
    }

    @Test
    void oneBuyerCannotFillTheQueueAndWhoeverMustWaitLongIsReported() {
        ORDER.answer(request -> request.uri().endsWith("/address") && saved.join()
                ? new StubService.Response(200, "{}")
                : new StubService.Response(204, ""));
        var greedy = Stream.generate(() -> giveAddress(7001, Ids.newTimeId()))
                .limit(30)
                .toList();
        await().until(() -> greedy.stream().filter(CompletableFuture::isDone).count() == 10);

        String orderId = Ids.newTimeId();
        var other = giveAddress(7002, orderId);

        await().untilAsserted(() -> assertThat(ORDER.requests().stream()
                        .filter(request -> request.uri().equals("/internal/code-refusals"))
                        .flatMap(request -> Json.readList(request.body(), CodeRefusal.class).stream()))
                .anyMatch(report -> report.orderId().equals(orderId) && report.buyerId() == 7002));
        saved.complete(true);
        other.join().expect(200);
        assertThat(greedy)
                .map(answer -> answer.join().response().statusCode())
                .containsOnly(200, 429)
                .filteredOn(status -> status == 200)
                .hasSize(20);
    }

    private static CompletableFuture<TestClient.Answer> giveAddress(long buyerId, String orderId) {
        return VISITOR.withToken(TestTokens.buyer(buyerId))
                .sendAsync("PUT", "/api/orders/" + orderId + "/address", "{}");
    }
}
