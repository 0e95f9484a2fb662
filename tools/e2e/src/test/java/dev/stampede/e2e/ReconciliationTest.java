package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Cart;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sandbox;
import dev.stampede.e2e.shop.Shop;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The shop reads the sandbox's trade bill with the official SDK, and finds the money that it had missed. */
class ReconciliationTest {
    private static final String RECONCILE = "/api/admin/payments/reconcile";
    private static final String MISMATCHES = "/api/admin/payments/mismatches";
    private static final ZoneOffset CHINA = ZoneOffset.ofHours(8);

    private final Shop shop = Shop.SHARED;
    private final LocalDate firstDay = LocalDate.now(CHINA);

    @AfterEach
    void reset() {
        Sandbox.reset();
        shop.mysql.query("order", "DELETE FROM mismatches");
    }

    @Test
    void aMissedPaymentIsSettledAndOneWithNoOrderIsListedAndNeverRefunded() {
        Product tea = Product.withStock(3, 1999);
        tea.edit("name", "茶,`0.01,`\"\\");
        Order paid = orderOf(tea).paid();
        Order missed = orderOf(tea);
        Order lost = orderOf(tea);
        List<String> codes = List.of(missed.code(), lost.code());
        missed.cancel().expect(200);
        // As if polling had ended for one order, and a restore had lost the other.
        shop.mysql.query("order", "UPDATE payments SET followed = FALSE WHERE order_id = ?", missed.id());
        shop.mysql.query("order", "DELETE FROM payments WHERE order_id = ?", lost.id());
        shop.mysql.query("order", "DELETE FROM orders WHERE id = ?", lost.id());
        await().until(() -> !missed.isPolled());
        Sandbox.faults(Map.of("acceptAfterClose", true, "dropCallbacks", true));
        codes.forEach(code -> Sandbox.pay(code).expect(200));
        assertThat(missed.status()).isEqualTo("cancelled");

        reconcile();

        missed.awaitStatus("refunded");
        assertThat(missed.atProvider().number("refundedCents")).isEqualTo(1999);
        assertThat(mismatchesOf(lost)).singleElement().satisfies(mismatch -> {
            assertThat(mismatch.path("reason").asString()).isEqualTo("no_order");
            assertThat(mismatch.path("amountCents").asInt()).isEqualTo(1999);
        });
        assertThat(metrics()).containsPattern("stampede_payment_mismatches\\S* [1-9]");

        String id = mismatchesOf(lost).getFirst().path("id").asString();
        shop.admin().post(MISMATCHES + "/" + id + "/resolve", null).expect(204);
        reconcile();

        assertThat(List.of(paid, missed, lost))
                .allMatch(order -> mismatchesOf(order).isEmpty());
        assertThat(paid.status()).isEqualTo("paid");
        assertThat(missed.atProvider().number("refunds")).isOne();
        assertThat(lost.atProvider().number("refunds")).isZero();
    }

    @Test
    void aDayWithNoTradesIsDoneButOneWhoseBillCannotBeHadIsNot() {
        String day = firstDay.minusDays(10).toString();
        String path = RECONCILE + "?day=" + day;
        Sandbox.faults(Map.of("holdBills", true));
        shop.admin().post(path, null).expectProblem(409, "bill_unavailable", "10:00");
        Sandbox.faults(Map.of("errorRate", 1, "errorCalls", "bill"));
        shop.admin().once("POST", path, null).expectProblem(503, "unavailable", "SYSTEM_ERROR");
        assertThat(billDays()).doesNotContain(day);

        Sandbox.faults(Map.of());
        Answer done = shop.admin().post(path, null).expect(200);

        assertThat(done.text("lines")).isEqualTo("0");
        assertThat(billDays()).contains(day);
    }

    private Order orderOf(Product product) {
        Cart cart = new Cart(shop.newBuyer()).with(product, 1);
        Order order = cart.order();
        await().until(() -> cart.contents().isEmpty());
        return order;
    }

    /** Also the first day, if midnight in China has passed during the test. */
    private void reconcile() {
        Answer today = shop.admin().post(RECONCILE, null).expect(200);
        assertThat(today.text("complete")).isEqualTo("false");
        assertThat(billDays()).doesNotContain(today.text("day"));
        if (!today.text("day").equals(firstDay.toString())) {
            shop.admin().post(RECONCILE + "?day=" + firstDay, null).expect(200);
        }
    }

    private List<String> billDays() {
        return shop.admin().get("/api/admin/payments/bills").expect(200).each("items", "day");
    }

    private List<JsonNode> mismatchesOf(Order order) {
        return shop.admin()
                .get(MISMATCHES + "?limit=200")
                .expect(200)
                .body()
                .path("items")
                .valueStream()
                .filter(mismatch -> mismatch.path("tradeNumber").asString().equals(order.id()))
                .toList();
    }

    private String metrics() {
        return new Client("http://" + shop.instancesOf("order").getFirst().managementAddress(), null)
                .get("/actuator/prometheus")
                .response()
                .body();
    }
}
