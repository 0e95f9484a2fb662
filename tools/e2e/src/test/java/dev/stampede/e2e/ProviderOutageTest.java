package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Sandbox;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.StubService;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Money and units are safe while the provider, or the order service, is not well. */
class ProviderOutageTest {

    private final Shop shop = Shop.SHARED;

    @AutoClose
    private final StubService receiver = new StubService();

    @AfterEach
    void reset() {
        Sandbox.reset();
    }

    static Stream<Arguments> outages() {
        return Stream.of(
                Arguments.of(Map.of("dropCallbacks", true, "delayMillis", 30_000), "did not answer in time"),
                Arguments.of(Map.of("dropCallbacks", true, "errorRate", 1), "500 SYSTEM_ERROR"),
                Arguments.of(Map.of("dropCallbacks", true, "errorRate", 1, "errorKind", "lost_reply"), "500"));
    }

    @ParameterizedTest
    @MethodSource("outages")
    void purchasesCarryOnUnitsStayHeldAndPaymentsSettleAfterwards(Map<String, Object> faults, String cause) {
        Sale sale = Sale.withStock(4);
        var buyers = shop.buyers(4);
        Order paying = Order.in(sale, buyers.get(0));
        Order cancelling = Order.in(sale, buyers.get(1));
        Order refunding = Order.in(sale, buyers.get(2)).paid();
        String code = paying.code();
        cancelling.code();

        Sandbox.faults(faults);
        Sandbox.pay(code).expect(200);
        refunding.refund().expect(200);
        Order newcomer = Order.in(sale, buyers.get(3));
        var refused = Crowd.all(
                List.of(Map.entry(cancelling, "/cancel"), Map.entry(newcomer, "/payment")),
                call -> call.getKey().buyer().once("POST", call.getKey().path() + call.getValue(), null));

        // The gateway stops waiting for a slow provider before the order service does.
        refused.forEach(answer ->
                answer.expectProblem(503, "unavailable", faults.containsKey("delayMillis") ? "not answering" : cause));
        assertThat(sale.units().number("unpaid")).isEqualTo(3);
        Answer stuck = await().until(
                        () -> stuckIn(sale), list -> list.each("items", "id").contains(cancelling.id()));
        assertThat(stuck.each("items", "paymentProblem")).allMatch(problem -> problem.contains(cause));
        assertThat(cancelling.show().body().has("paymentProblem")).isFalse();

        Sandbox.faults(Map.of());

        newcomer.paid();
        paying.awaitStatus("paid");
        cancelling.awaitStatus("cancelled");
        refunding.awaitStatus("refunded");
        assertThat(refunding.atProvider().number("refunds")).isEqualTo(1);
        assertThat(sale.settle().number("available")).isEqualTo(2);
        // A round of polls that began during the outage may fail only now, and mark the order once more.
        cancelling.awaitPolling(
                () -> assertThat(stuckIn(sale).each("items", "id")).isEmpty());
    }

    @Test
    void anOrderIsKeptPastItsDeadlineForABuyerWhoWasRefusedACode() {
        Order order = Order.in(Sale.withStock(1, "payWithinSeconds", 30), shop.newBuyer());
        Instant payBy = Instant.parse(order.show().text("payBy"));
        Sandbox.faults(Map.of("errorRate", 1, "errorCalls", "prepay"));

        order.buyer().once("POST", order.path() + "/payment", null).expect(503);

        await().until(() -> Instant.parse(order.show().text("payBy")).isAfter(payBy.plusSeconds(30)));
        Sandbox.faults(Map.of());
        order.paid();
    }

    @Test
    void killingOrderBetweenTheProvidersAnswerAndTheCommitLosesNoPaymentAndNoWebhook() throws SQLException {
        Sandbox.faults(Map.of("dropCallbacks", true));
        Sale sale = Sale.withStock(1);
        Order order = Order.in(sale, shop.newBuyer());
        String code = order.code();
        receiver.answer(500, "{}");
        String webhook = shop.admin()
                .post("/api/admin/webhooks", Map.of("url", receiver.address()))
                .expect(201)
                .text("id");
        Order paidBefore = Order.in(Sale.withStock(1), shop.newBuyer()).paid();

        try (var _ = shop.mysql.lock("order", "SELECT 1 FROM orders WHERE id = '" + order.id() + "'")) {
            Sandbox.pay(code).expect(200);
            await().until(() -> shop.mysql.isRunning("order", "SELECT * FROM orders%" + order.id() + "%FOR UPDATE"));
            shop.instancesOf("order").forEach(Instance::kill);
        }
        assertThat(sale.liveOrders("status")).containsExactly("UNPAID");
        assertThat(order.isPolled()).isTrue();

        receiver.reset();
        receiver.answer(200, "{}");

        shop.heal();

        order.awaitPaidUnhurried();
        assertThat(sale.settle().number("paid")).isEqualTo(1);
        for (Order paid : List.of(paidBefore, order)) {
            await().until(() -> receiver.requests().stream()
                    .anyMatch(request -> request.body().contains(paid.id())));
        }
        shop.admin().insist("DELETE", "/api/admin/webhooks/" + webhook, null).expect(204);
    }

    private Answer stuckIn(Sale sale) {
        return shop.admin()
                .get("/api/admin/orders?stuck=true&saleId=" + sale.id())
                .expect(200);
    }
}
