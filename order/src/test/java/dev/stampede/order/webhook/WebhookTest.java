package dev.stampede.order.webhook;

import static dev.stampede.order.OrderService.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import dev.stampede.common.api.Json;
import dev.stampede.order.Client;
import dev.stampede.order.payment.UnpaidOrder;
import dev.stampede.testkit.StubService;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Every receiver here is a stub on loopback. */
class WebhookTest extends UnpaidOrder {

    @AutoClose
    private final StubService receiver = new StubService();

    private final Client.Answer webhook = add(receiver.address().toString());
    private final String path = "/api/admin/webhooks/" + webhook.text("id");

    @AfterEach
    void deleteAll() {
        admin.get("/api/admin/webhooks")
                .each("id")
                .forEach(id -> admin.send("DELETE", "/api/admin/webhooks/" + id, "")
                        .join()
                        .expect(204));
    }

    @Test
    void eachEventArrivesOnceWithASignatureThatTheLibraryAccepts() throws Exception {
        setAddress("茶园路 1 号").expect(200);
        setAddress("茶园路 1 号").expect(200);
        payInTime();
        admin.post(refundPath).expect(200);
        pollUntil(() -> {
            service.provider.endRefund(orderId, "SUCCESS");
            return status(orderId).equals("refunded");
        });
        awaitAllDelivered();

        assertThat(receiver.requests().stream().filter(request -> request.body().contains(orderId)))
                .extracting(request ->
                        Json.read(request.body(), JsonNode.class).path("type").asString())
                .containsExactlyInAnyOrder("order.address_changed", "order.paid", "order.refunded");
        for (StubService.Request request : receiver.requests()) {
            new Webhook(webhook.text("secret")).verify(request.body(), request.headers());
        }
        assertThat(admin.get("/api/admin/webhooks").body().toString()).doesNotContain(webhook.text("secret"));
    }

    @Test
    void aFailureIsShownAndTheMessageComesAgainWithItsId() {
        receiver.answer(500, "{}");
        setAddress("1 Tea Road").expect(200);
        soon().until(() -> admin.get(path + "/failures").each("orderId").contains(orderId));
        assertThat(admin.get("/api/admin/webhooks").each("lastProblem")).containsExactly("The receiver answered 500.");

        receiver.answer(204, "");

        awaitAllDelivered();
        var tries = receiver.requests().stream()
                .filter(request -> request.body().contains(orderId))
                .toList();
        assertThat(tries).hasSizeGreaterThan(1);
        assertThat(tries.stream()
                        .map(request -> request.headers().getFirst("webhook-id"))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void afterTheLastAttemptOnlyTheAdminHasItSentAgain() {
        receiver.answer(500, "{}");
        setAddress("1 Tea Road").expect(200);
        service.sql("UPDATE webhook_messages SET attempts = 9 WHERE order_id = ?", orderId);
        soon().until(() -> !service.sql(
                        "SELECT id FROM webhook_messages WHERE order_id = ? AND due_at IS NULL", orderId)
                .isEmpty());
        receiver.answer(200, "{}");

        admin.post(path + "/retry").expect(204);

        awaitAllDelivered();
    }

    @Test
    void aReceiverThatHangsHoldsUpNoOtherAndGetsOnlyTheNewestAddress() {
        try (var healthy = new StubService()) {
            add(healthy.address().toString());
            receiver.freeze();

            IntStream.range(0, 5)
                    .forEach(number -> setAddress(number + " Tea Road").expect(200));

            soon().until(() -> healthy.requests().stream()
                    .anyMatch(request -> request.body().contains("4 Tea Road")));
            assertThat(service.sql(
                            "SELECT body FROM webhook_messages WHERE webhook_id = ? AND order_id = ?",
                            webhook.text("id"),
                            orderId))
                    .singleElement()
                    .asString()
                    .contains("4 Tea Road");
        }
    }

    private Client.Answer add(String url) {
        return admin.post("/api/admin/webhooks", Map.of("url", url)).expect(201);
    }

    private void awaitAllDelivered() {
        soon().until(() -> admin.get("/api/admin/webhooks").each("pending").equals(List.of("0")));
    }
}
