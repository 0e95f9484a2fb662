package dev.stampede.gateway.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.payment.CodeRefusal;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.ConfigurableApplicationContext;

/** A real gateway, with its usual queues, in front of an order service and a sandbox that are stuck. */
class OneOrderQueueTest {
    @AutoClose
    private static final StubService SERVICES = new StubService();

    private static final TestClient VISITOR = new TestClient(Workspace.freePort());

    private static final ConfigurableApplicationContext GATEWAY = TestGateway.start(
            VISITOR.port(), SERVICES.address().toString(), Map.of("stampede.timeouts.request", "60s"));

    private static final String REPORTS = "/internal/code-refusals";

    private final CompletableFuture<Boolean> unstuck = new CompletableFuture<>();

    @BeforeEach
    void getStuck() {
        SERVICES.answer(request -> !request.uri().startsWith("/internal") && unstuck.join()
                ? new StubService.Response(200, "{}")
                : new StubService.Response(204, ""));
    }

    @AfterEach
    void goOn() {
        unstuck.complete(true);
    }

    @AfterAll
    static void stopTheGateway() {
        GATEWAY.close();
    }

    @ParameterizedTest
    @CsvSource({"PUT, /api/orders/ID/address", "POST, /api/orders/ID/payment", "POST, /sandbox/pay"})
    void aCrowdOfWinnersWaitsAndNoneIsRefused(String method, String path) {
        var winners = LongStream.rangeClosed(1, 400)
                .mapToObj(buyerId -> send(buyerId, method, path.replace("ID", Ids.newTimeId())))
                .toList();
        await().until(() -> waiting() >= 400 - 16);

        unstuck.complete(true);

        assertThat(statusesOf(winners)).containsOnly(200);
    }

    @ParameterizedTest
    @CsvSource({"PUT, address", "POST, payment"})
    void oneBuyerCannotFillTheQueueAndWhoeverMustWaitLongIsReported(String method, String step) {
        var greedy = Stream.generate(() -> send(7001, method, "/api/orders/" + Ids.newTimeId() + "/" + step))
                .limit(30)
                .toList();
        await().until(() -> greedy.stream().filter(CompletableFuture::isDone).count() == 10);
        String orderId = Ids.newTimeId();

        var other = send(7002, method, "/api/orders/" + orderId + "/" + step);

        await().until(() -> reportedBuyersOf(orderId).contains(7002L));
        unstuck.complete(true);
        other.join().expect(200);
        assertThat(statusesOf(greedy))
                .containsOnly(200, 429)
                .filteredOn(status -> status == 200)
                .hasSize(20);
    }

    @Test
    void aBuyerWhoSendsTheirBodySlowlyIsNotReported() throws IOException {
        String slowOrder = Ids.newTimeId();
        try (var slow = new Socket(InetAddress.getLoopbackAddress(), VISITOR.port())) {
            String head = "PUT /api/orders/%s/address HTTP/1.1\r\nHost: shop\r\nAuthorization: Bearer %s\r\n"
                    .formatted(slowOrder, TestTokens.buyer(7003));
            slow.getOutputStream().write((head + "Content-Length: 2\r\n\r\n{").getBytes(UTF_8));
            String laterOrder = Ids.newTimeId();

            var _ = send(7004, "PUT", "/api/orders/" + laterOrder + "/address");

            await().until(() -> reportedBuyersOf(laterOrder).contains(7004L));
            assertThat(reportedBuyersOf(slowOrder)).isEmpty();
        }
    }

    private static CompletableFuture<TestClient.Answer> send(long buyerId, String method, String path) {
        return VISITOR.withToken(TestTokens.buyer(buyerId)).sendAsync(method, path, "{}");
    }

    private static int waiting() {
        return GATEWAY.getBean(RequestQueues.class).waiting();
    }

    private static List<Integer> statusesOf(List<CompletableFuture<TestClient.Answer>> answers) {
        return answers.stream()
                .map(answer -> answer.join().response().statusCode())
                .toList();
    }

    private static List<Long> reportedBuyersOf(String orderId) {
        return SERVICES.requests().stream()
                .filter(request -> request.uri().equals(REPORTS))
                .flatMap(request -> Json.readList(request.body(), CodeRefusal.class).stream())
                .filter(report -> report.orderId().equals(orderId))
                .map(CodeRefusal::buyerId)
                .toList();
    }
}
