package dev.stampede.order.webhook;

import static dev.stampede.order.OrderService.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpServer;
import dev.stampede.chassis.Creations;
import dev.stampede.chassis.outbox.OutboxRelay;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.order.Client;
import dev.stampede.order.orders.OrderEvent;
import dev.stampede.order.payment.UnpaidOrder;
import dev.stampede.order.shipping.Restores;
import dev.stampede.testkit.StubService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

/** Every receiver here is a stub on loopback. */
class WebhookTest extends UnpaidOrder {

    @AutoClose
    private final StubService receiver = new StubService();

    private final Client.Answer webhook = add(receiver.address().toString());
    private final String path = "/api/admin/webhooks/" + webhook.text("id");

    private final WebhookMapper rows = service.bean(WebhookMapper.class);
    private final long webhookId = webhook.number("id");

    @AfterEach
    void deleteAll() {
        Restores.forget();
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
        refund();
        awaitAllDelivered();

        assertThat(received())
                .containsExactly("order.address_changed", "order.paid", "order.refunding", "order.refunded");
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
                    .as("the newest, and the one that is on its way")
                    .hasSizeBetween(1, 2)
                    .anyMatch(body -> body.contains("4 Tea Road"));
        }
    }

    @Test
    void aRefundWaitsForAFailingOrderPaidAndOtherOrdersDoNot() {
        receiver.answer(request -> new StubService.Response(
                request.body().contains(orderId) && typeOf(request).equals("order.paid") ? 500 : 200, "{}"));
        payInTime();
        refund();
        awaitFailure();

        awaitDeliveryForAnotherOrder();
        admin.post(path + "/retry").expect(204);
        soon().until(() -> received().size() > 1);
        assertThat(received()).containsOnly("order.paid");

        receiver.answer(200, "{}");
        admin.post(path + "/retry").expect(204);
        awaitAllDelivered();
        assertThat(received()).endsWith("order.paid", "order.refunding", "order.refunded");
    }

    @Test
    void aMessageOnItsWayIsNeitherRepeatedNorOvertakenAndHoldsUpNoOtherOrder() {
        receiver.answer(500, "{}");
        payInTime();
        String paidId = awaitFailure().path("id").asString();
        var arrived = new CompletableFuture<Boolean>();
        var answered = new CompletableFuture<StubService.Response>();
        receiver.answer(request -> {
            if (!request.body().contains(orderId)) {
                return new StubService.Response(200, "{}");
            }
            arrived.complete(true);
            return answered.join();
        });
        soon().until(arrived::isDone);
        int tries = received().size();
        refund();

        admin.post(path + "/retry").expect(204);

        // What a second instance would do.
        assertThat(rows.dueMessageIds(webhookId, 10)).isEmpty();
        assertThat(rows.claim(webhookId, paidId, 1)).isFalse();
        awaitDeliveryForAnotherOrder();
        assertThat(received()).hasSize(tries);
        answered.complete(new StubService.Response(200, "{}"));
        awaitAllDelivered();
        assertThat(received().subList(tries, received().size())).containsExactly("order.refunding", "order.refunded");
    }

    @Test
    void aNewEventHasAGivenUpOneSentFirst() {
        receiver.answer(500, "{}");
        payInTime();
        service.sql("UPDATE webhook_messages SET attempts = 9 WHERE order_id = ?", orderId);
        soon().until(() -> rows.waitingOf(orderId).getFirst().givenUp());
        receiver.reset();
        receiver.answer(200, "{}");

        refund();

        awaitAllDelivered();
        assertThat(received()).containsExactly("order.paid", "order.refunding", "order.refunded");
    }

    @Test
    void a410DisablesTheWebhookAndItsMessagesWaitUntilItIsOnAgain() {
        receiver.answer(410, "{}");
        payInTime();
        awaitFailure();
        assertThat(admin.get("/api/admin/webhooks").each("disabledReason"))
                .singleElement()
                .asString()
                .contains("410");
        refund();
        assertThat(rows.idsWithDueMessages()).isEmpty();
        assertThat(received()).hasSize(1);
        service.sql("UPDATE webhook_messages SET created_at = '2001-01-01', due_at = NULL WHERE problem IS NOT NULL");
        rows.deleteOldFailures();
        receiver.reset();
        receiver.answer(200, "{}");

        admin.post(path + "/retry").expect(204);

        awaitAllDelivered();
        assertThat(received()).containsExactly("order.paid", "order.refunding", "order.refunded");
        assertThat(admin.get("/api/admin/webhooks").each("disabledReason")).containsExactly("");
    }

    @ParameterizedTest
    @CsvSource({"429, 3600, 3600", "503, 99999999999999, 86400"})
    void theNextAttemptWaitsForRetryAfter(int status, String header, long seconds) throws IOException {
        var busy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
            exchange.getResponseHeaders().set("Retry-After", header);
            exchange.sendResponseHeaders(status, -1);
        });
        busy.start();
        try {
            setUrl("http://127.0.0.1:" + busy.getAddress().getPort());
            Instant before = Instant.now().minusSeconds(1);

            payInTime();

            assertThat(Instant.parse(awaitFailure().path("nextAttemptAt").asString()))
                    .isBetween(before.plusSeconds(seconds), Instant.now().plusSeconds(seconds + 1));
        } finally {
            busy.stop(0);
        }
    }

    @Test
    void aRepeatedCreationGivesTheSameWebhookWithItsSecretEvenAtTheLimit() {
        IntStream.range(0, 8).forEach(number -> add(receiver.address() + "/" + number));
        Client keyed = admin.withKey("webhook-" + orderId);
        var body = Map.of("url", receiver.address() + "/last");

        var answers = atOnce(4, _ -> keyed.send("POST", "/api/admin/webhooks", body));

        assertThat(answers.stream()
                        .map(answer -> answer.expect(201).text("secret"))
                        .distinct())
                .singleElement()
                .asString()
                .startsWith("whsec_");
        assertThat(rows.ids()).hasSize(10);
        assertThat(keyed.post("/api/admin/webhooks", Map.of("url", receiver.address() + "/other"))
                        .text("code"))
                .isEqualTo("key_reused");
        admin.post("/api/admin/webhooks", body).expect(409, "too_many_webhooks");
    }

    @Test
    void plainHttpToAPublicHostCannotBeAddedOrSet() {
        var controller = new WebhookController(rows, takingLoopbackForPublic(), service.bean(Creations.class));
        var request = new WebhookController.NewWebhook(receiver.address().toString());
        Jwt token =
                Jwt.withTokenValue("admin").header("alg", "RS256").subject("1").build();

        assertThatThrownBy(() -> controller.createWebhook(request, null, token))
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        e -> assertThat(e.problem().detail()).contains("needs https"));
        assertThatThrownBy(() -> controller.editWebhook(webhook.text("id"), request))
                .isInstanceOf(ProblemException.class);
    }

    @Test
    void aStoredWebhookWithPlainHttpToAPublicHostKeepsItsMessagesForANewUrl() throws Exception {
        Restores.add(true); // Keeps the service's own sender away.
        payInTime();

        new WebhookSender(service.bean(OutboxRelay.class), rows, takingLoopbackForPublic())
                .claimAndDeliver(webhookId, rows.waitingOf(orderId).getFirst().id());

        Restores.forget();
        assertThat(admin.get("/api/admin/webhooks").each("disabledReason"))
                .singleElement()
                .asString()
                .contains("needs https");
        assertThat(receiver.requests()).isEmpty();
        setUrl(receiver.address() + "/new");
        awaitAllDelivered();
        StubService.Request request = receiver.requests().getFirst();
        assertThat(request.uri()).isEqualTo("/new");
        new Webhook(webhook.text("secret")).verify(request.body(), request.headers());
    }

    @Test
    void duringTheHoldNothingIsSentAndAWebhookCanBeDeleted() {
        String unwanted = add(receiver.address() + "/unwanted").text("id");
        Restores.add(true);
        payInTime();
        admin.post(path + "/retry").expect(204);
        assertThat(rows.idsWithDueMessages()).isEmpty();

        admin.send("DELETE", "/api/admin/webhooks/" + unwanted, "").join().expect(204);
        admin.post("/api/admin/restore/lift-hold").expect(200);

        awaitAllDelivered();
        assertThat(received()).containsExactly("order.paid");
        assertThat(receiver.requests()).noneMatch(request -> request.uri().equals("/unwanted"));
    }

    @Test
    void anOrderIsNotAnnouncedUntilTheProviderHasConfirmedIt() {
        Restores.add(true);
        payInTime();
        service.provider.fail();
        Restores.setNeedsCheck(orderId, true);
        admin.post("/api/admin/restore/lift-hold").expect(200);

        awaitDeliveryForAnotherOrder();

        assertThat(received()).isEmpty();
        Restores.setNeedsCheck(orderId, false);
        awaitAllDelivered();
        assertThat(received()).containsExactly("order.paid");
    }

    @Test
    void aRestoredOrderThatIsRefundedIsNotAnnouncedAsPaid() {
        Restores.add(true);
        payInTime();
        refund();

        admin.post("/api/admin/restore/lift-hold").expect(200);

        awaitAllDelivered();
        assertThat(received()).containsExactly("order.refunding", "order.refunded");
    }

    @Test
    void aPaymentThatIsFoundAgainHasTheSameWebhookId() {
        payInTime();
        awaitAllDelivered();

        service.bean(TransactionTemplate.class)
                .executeWithoutResult(
                        _ -> service.bean(WebhookOutbox.class).add(new OrderEvent(OrderEvent.PAID, orderId)));

        awaitAllDelivered();
        assertThat(requestsOf(orderId)).hasSize(2);
        assertThat(requestsOf(orderId)
                        .map(request -> request.headers().getFirst("webhook-id"))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void theUpgradeDropsOnlyTheMessagesThatADeliveredRefundHasOvertaken() throws IOException {
        long overtaken = add(receiver.address() + "/overtaken").number("id");
        Restores.add(true); // Keeps the sender away.
        payInTime();
        refund();
        service.sql("DELETE FROM webhook_messages WHERE webhook_id = ? AND type <> 'order.paid'", overtaken);
        String migration = new ClassPathResource("db/migration/V8__webhook_order_and_outbox_retries.sql")
                .getContentAsString(StandardCharsets.UTF_8);
        int start = migration.indexOf("DELETE m FROM");

        service.sql(migration.substring(start, migration.indexOf(';', start)));

        assertThat(rows.waitingOf(orderId)).hasSize(3).allMatch(message -> message.webhookId() == webhookId);
    }

    private static WebhookClient takingLoopbackForPublic() {
        return new WebhookClient(new WebhookSettings(false), _ -> true);
    }

    private void refund() {
        admin.post(refundPath).expect(200);
        pollUntil(() -> {
            service.provider.endRefund(orderId, "SUCCESS");
            return status(orderId).equals("refunded");
        });
    }

    private void setUrl(String url) {
        admin.send("PATCH", path, Map.of("url", url)).join().expect(204);
    }

    private JsonNode awaitFailure() {
        return soon().until(() -> admin.get(path + "/failures").body().at("/items/0"), JsonNode::isObject);
    }

    /** It also shows that the sender has had its chance to send what was written before. */
    private void awaitDeliveryForAnotherOrder() {
        String other = order(tea, 1);
        var address = Map.of("name", "A", "phone", "123", "country", "B", "region", "C", "city", "D", "street", "E");
        buyer.send("PUT", "/api/orders/" + other + "/address", address).join().expect(200);
        soon().until(() -> requestsOf(other).findAny().isPresent());
    }

    /** The types of the requests about the test's order, failed ones too, as they came. */
    private List<String> received() {
        return requestsOf(orderId).map(WebhookTest::typeOf).toList();
    }

    private Stream<StubService.Request> requestsOf(String id) {
        return receiver.requests().stream().filter(request -> request.body().contains(id));
    }

    private static String typeOf(StubService.Request request) {
        return Json.read(request.body(), JsonNode.class).path("type").asString();
    }

    private Client.Answer add(String url) {
        return admin.post("/api/admin/webhooks", Map.of("url", url)).expect(201);
    }

    private void awaitAllDelivered() {
        soon().until(() -> admin.get("/api/admin/webhooks").each("pending").equals(List.of("0")));
    }
}
