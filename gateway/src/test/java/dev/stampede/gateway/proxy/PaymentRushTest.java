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
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** A real gateway whose queue for payment codes has room for eleven, in front of an order service that is stuck. */
class PaymentRushTest {
    @AutoClose
    private static final StubService ORDER = new StubService();

    private static final TestClient VISITOR = new TestClient(Workspace.freePort());

    private static final ConfigurableApplicationContext GATEWAY = TestGateway.start(
            VISITOR.port(),
            ORDER.address().toString(),
            Map.of(
                    "gateway.queues.payment.max-in-flight", 1,
                    "gateway.queues.payment.max-wait", "60s",
                    "gateway.queues.payment.usual-time", "6s",
                    "stampede.timeouts.request", "60s"));

    private final CompletableFuture<Boolean> codesMade = new CompletableFuture<>();

    @AfterAll
    static void stopTheGateway() {
        GATEWAY.close();
    }

    @Test
    void thoseWithNoRoomAreRefusedAtOnceSpreadOutAndReportedWhileTheRestAreServed() {
        ORDER.answer(request -> request.uri().endsWith("/payment") && codesMade.join()
                ? new StubService.Response(200, "{}")
                : new StubService.Response(204, ""));
        var answers = LongStream.rangeClosed(1, 20)
                .mapToObj(PaymentRushTest::askForCode)
                .toList();

        await().until(() -> answers.stream().filter(CompletableFuture::isDone).count() == 9);
        var refused = answers.stream()
                .filter(CompletableFuture::isDone)
                .map(CompletableFuture::join)
                .toList();
        assertThat(refused)
                .map(answer -> answer.expect(503).header("Retry-After"))
                .doesNotHaveDuplicates();
        assertThat(VISITOR.post("/api/orders/1/payment", "").expect(401).header("WWW-Authenticate"))
                .isEqualTo("Bearer");
        await().until(() -> reportedRefusals() == 9);

        codesMade.complete(true);
        assertThat(answers)
                .map(CompletableFuture::join)
                .filteredOn(answer -> answer.response().statusCode() == 200)
                .hasSize(11);
        askForCode(21).join().expect(200);
    }

    private static CompletableFuture<TestClient.Answer> askForCode(long buyerId) {
        return VISITOR.withToken(TestTokens.buyer(buyerId))
                .sendAsync("POST", "/api/orders/" + Ids.newTimeId() + "/payment", "");
    }

    private static int reportedRefusals() {
        return ORDER.requests().stream()
                .filter(request -> request.uri().equals("/internal/code-refusals"))
                .mapToInt(request ->
                        Json.readList(request.body(), CodeRefusal.class).size())
                .sum();
    }
}
