package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Callback;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Sandbox;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Deadlines;
import dev.stampede.testkit.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A buyer who pays gets the order, whatever becomes of the callback. */
class PaymentTest {
    private static final Duration PROMISED = Duration.ofSeconds(10);

    private final Shop shop = Shop.SHARED;
    private final Client alice = shop.newBuyer();
    private final Client bob = shop.newBuyer();

    @AfterEach
    void reset() {
        Sandbox.reset();
    }

    @Test
    @Tag("quick")
    void everybodyWhoAsksGetsOneCodeAndPayingItPaysTheOrder() {
        Sale sale = Sale.withStock(1);
        Order order = Order.in(sale, alice);

        var codes = Crowd.all(
                        IntStream.range(0, 10).boxed().toList(),
                        i -> new Order(alice.via(shop.gateway(i)), order.id()).askToPay())
                .stream()
                .map(answer -> answer.expect(200).text("codeUrl"))
                .collect(Collectors.toSet());
        assertThat(codes).containsExactly(order.code());
        new Order(bob, order.id()).askToPay().expectProblem(404, "not_found");
        Sandbox.pay(order.code()).expect(200);

        order.awaitStatus("paid");
        assertThat(Instant.parse(order.show().text("paidAt"))).isBeforeOrEqualTo(Instant.now());
        assertThat(order.atProvider().number("paidCents")).isEqualTo(990);
        order.askToPay().expectProblem(409, "already_paid");
        order.cancel().expectProblem(409, "already_paid");
        Answer audit = sale.settle();
        assertThat(List.of(audit.number("paid"), audit.number("payments"), audit.number("paymentsChecked")))
                .containsOnly(1);
    }

    @Test
    void withoutCallbacksAnOrderIsPaidWithinTenSecondsAlsoJustBeforeItsExpiry() {
        Deadlines.keptBy(() -> {
            Sandbox.faults(Map.of("dropCallbacks", true));
            Order early = Order.in(Sale.withStock(1), alice);
            Order late = Order.in(Sale.withStock(1), bob);
            List.of(early.code(), late.code()).forEach(code -> Sandbox.pay(code).expect(200));
            late.set("pay_by = UTC_TIMESTAMP(3) + INTERVAL 1 SECOND");

            Deadlines.within(PROMISED, () -> List.of(early, late).forEach(Order::awaitPaidUnhurried));
            assertThat(List.of(early, late))
                    .allMatch(order -> order.atProvider().number("callbacksAcknowledged") == 0);
        });
    }

    @Test
    void anUnpaidPaymentIsAskedAboutAgainEvenAfterTheQueueIsFlushed() {
        Deadlines.keptBy(() -> {
            Sandbox.faults(Map.of("dropCallbacks", true));
            Order order = Order.in(Sale.withStock(1), alice);
            String code = order.code();
            assertThat(order.isPolled()).isTrue();

            shop.redis.commands().del(Sandbox.QUEUE);
            await().until(() -> order.atProvider().number("queries") > 0);
            Sandbox.pay(code).expect(200);

            Deadlines.within(PROMISED, order::awaitPaidUnhurried);
        });
    }

    @Test
    void twentyCopiesOfACallbackRacingThePollerAreAllAcknowledgedAndPayOnce() throws Exception {
        Sandbox.faults(Map.of("duplicateCallbacks", 19));
        Sale sale = Sale.withStock(1);
        Order order = Order.in(sale, alice);
        String code = order.code();

        shop.redis.commands().zadd(Sandbox.QUEUE, 0, order.id());
        Sandbox.pay(code).expect(200);
        order.awaitStatus("paid");
        String paidAt = order.show().text("paidAt");
        await().until(() -> order.atProvider().number("callbacksAcknowledged") == 20);
        // This one has another time in it, so a second transition would show.
        new Callback(order).send().expect(204);

        assertThat(order.atProvider().number("callbacksFailed")).isZero();
        assertThat(order.show().text("paidAt")).isEqualTo(paidAt);
        assertThat(sale.settle().number("paid")).isEqualTo(1);
    }

    @Test
    void aCallbackThatIsWrongInAnyWayChangesNothing() throws Exception {
        Order order = Order.in(Sale.withStock(1), alice);
        assertThat(new Callback(order).send().expect(400).text("message")).contains("no payment");
        order.code();
        JsonNode before = order.show().body();

        List<Map.Entry<String, Consumer<Callback>>> wrongs = List.of(
                Map.entry("989 cents", it -> it.payment.put("amount", Map.of("total", 989, "currency", "CNY"))),
                Map.entry("currency", it -> it.payment.put("amount", Map.of("total", 990, "currency", "JPY"))),
                Map.entry("incomplete", it -> it.payment.remove("amount")),
                Map.entry("mchid", it -> it.payment.put("mchid", "1900000001")),
                Map.entry("appid", it -> it.payment.put("appid", "wx0000000000000001")),
                Map.entry("no payment", it -> it.payment.put("out_trade_no", "somebody-elses")),
                Map.entry("5 minutes", it -> it.sentAt = Instant.now().minusSeconds(310)),
                Map.entry("5 minutes", it -> it.sentAt = Instant.now().plusSeconds(360)),
                Map.entry("5 minutes", it -> it.headers.put("Wechatpay-Timestamp", "now")),
                Map.entry("signature", it -> it.signingKey = Workspace.secret("order/merchant-private-key")),
                Map.entry(
                        "signature",
                        it -> it.headers.put("Wechatpay-Signature", "WECHATPAY/SIGNTEST/" + "A".repeat(323) + "==")),
                Map.entry("signature", it -> it.headers.put("Wechatpay-Serial", "PUB_KEY_ID_2")),
                Map.entry("encryption", it -> it.encryptionKey = "x".repeat(32)));
        for (var wrong : wrongs) {
            var callback = new Callback(order);
            wrong.getValue().accept(callback);
            Answer answer = callback.send().expect(400);
            assertThat(answer.text("code")).isEqualTo("FAIL");
            assertThat(answer.text("message")).contains(wrong.getKey());
        }
        shop.anonymous().post("/api/payments/wechat/notify", "{}").expect(400);
        assertThat(order.show().body()).isEqualTo(before);

        new Callback(order).send().expect(204);
        assertThat(order.show().text("paidAt")).isEqualTo("2030-01-01T00:00:00Z");
    }

    @Test
    void aLongNameInChineseWithEmojiAndTheLargestAmountCanBePaid() {
        String product = shop.admin()
                .post("/api/admin/products", Map.of("name", "秒杀🎉".repeat(40), "priceCents", 1))
                .expect(201)
                .text("id");
        Order.in(Sale.withStock(1, "productId", product), alice).paid();

        Order dear = Order.in(Sale.withStock(1, "priceCents", Integer.MAX_VALUE), alice)
                .paid();
        assertThat(dear.atProvider().number("paidCents")).isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void moneyForAReplacedTradeGoesBackWithoutAnyCallback() {
        Sale sale = Sale.withStock(1);
        Order order = Order.in(sale, alice);
        String oldCode = order.code();
        alice.post(order.path() + "/payment", Map.of("method", "h5")).expect(200);
        Sandbox.faults(Map.of("acceptAfterClose", true, "dropCallbacks", true));

        Sandbox.pay(oldCode).expect(200);

        order.awaitPolling(
                () -> assertThat(order.atProvider().number("refundedCents")).isEqualTo(990));
        assertThat(order.atProvider().number("refunds")).isOne();
        assertThat(sale.audit().text("ok")).isEqualTo("true");
        sale.close();
    }

    @Test
    void aUnitThatIsGoneStaysSoThroughARebuildAndCountsTowardsItsBuyersLimit() {
        Sale sale = Sale.withStock(2);
        Order order = Order.in(sale, alice).paid();
        String refundPath = "/api/admin/orders/" + order.id() + "/refund";
        shop.admin().post(refundPath, Map.of("restock", false)).expect(200);
        order.awaitStatus("refunded");

        shop.redis.commands().del(sale.key());
        sale.order(bob);

        Answer audit = sale.settle();
        assertThat(List.of(audit.number("available"), audit.number("gone"))).containsExactly(0, 1);
        assertThat(sale.restock(1, "one-more").status()).isEqualTo(200);
        assertThat(sale.buy(alice).expect(409).text("code")).isEqualTo("limit_reached");

        shop.admin().post(refundPath, Map.of("restock", true)).expect(200);
        assertThat(sale.settle().number("available")).isEqualTo(2);
        sale.order(alice);
    }

    @Test
    void theAuditFindsMoneyThatDoesNotMatch() {
        Sale sale = Sale.withStock(3);
        Order kept = Order.in(sale, alice).paid();
        Order free = Order.in(sale, bob);
        Order owed = Order.in(sale, shop.newBuyer()).paid();
        sale.settle();

        kept.set("status = 'CANCELLED'");
        free.set("status = 'PAID'");
        owed.set("status = 'REFUNDED'");

        Answer audit = sale.audit();
        assertThat(audit.text("ok")).isEqualTo("false");
        assertThat(audit.body().path("problems").toString())
                .contains(kept.id() + " is cancelled, but the provider has its money")
                .contains(free.id() + " is paid, but the provider has had no money")
                .contains(owed.id() + " is refunded, but the provider has not given");
        sale.close();
    }
}
