package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Sandbox;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Deadlines;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A buyer who does not pay frees the unit, and no money is kept for a dead order. */
class ExpiryTest {

    private final Shop shop = Shop.SHARED;
    private final Client alice = shop.newBuyer();
    private final Client bob = shop.newBuyer();

    @AfterEach
    void reset() {
        Sandbox.reset();
    }

    @Test
    void tenThousandOrdersThatExpireTogetherAreBackOnSaleWithinTenSeconds() {
        Deadlines.keptBy(() -> {
            Sale sale = Sale.withStock(10_000, "limitPerBuyer", 20, "stockMode", "tokens");
            var purchases = Collections.nCopies(20, shop.buyers(500)).stream()
                    .flatMap(List::stream)
                    .toList();
            assertThat(Crowd.all(purchases, sale::buy)).allMatch(Answer::accepted);
            assertThat(sale.settle().number("unpaid")).isEqualTo(10_000);

            shop.mysql.query("order", "UPDATE orders SET pay_by = created_at WHERE sale_id = ?", sale.id());

            Deadlines.within(
                    Duration.ofSeconds(10),
                    () -> await().until(() -> sale.show().number("available") == 10_000));
            assertThat(sale.settle().number("unpaid")).isZero();
            sale.buy(purchases.getFirst(), 20).expect(202);
        });
    }

    @Test
    void aSaleWhoseLedgerIsBrokenKeepsNoOtherFromExpiring() {
        Sale broken = Sale.withStock(1);
        Order stuck = Order.in(broken, alice);
        shop.mysql.query("order", "UPDATE sale_ledger SET held = 0 WHERE sale_id = ?", broken.id());
        stuck.set("pay_by = '2000-01-01'");

        Order other = Order.in(Sale.withStock(1, "payWithinSeconds", 1), bob);

        other.awaitStatus("expired");
        other.askToPay().expectProblem(409, "order_closed", "expired");
        assertThat(stuck.status()).isEqualTo("unpaid");
        shop.mysql.query("order", "UPDATE sale_ledger SET held = 1 WHERE sale_id = ?", broken.id());
        stuck.awaitStatus("expired");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void moneyForAnExpiredOrderIsRefundedOnceAndItsUnitStaysWithTheNextBuyer(boolean dropCallbacks) {
        Sale sale = Sale.withStock(1);
        Order late = Order.in(sale, alice);
        String code = late.code();
        late.set("pay_by = created_at");
        late.awaitStatus("expired");
        assertThat(late.atProvider().text("tradeState")).isEqualTo("CLOSED");
        Sandbox.pay(code).expect(409);
        await().until(() -> sale.buy(bob).accepted());
        sale.settle();
        Order next = new Order(bob, sale.liveOrders("id").getFirst()).paid();

        Sandbox.faults(Map.of("acceptAfterClose", true, "dropCallbacks", dropCallbacks, "duplicateCallbacks", 3));
        Sandbox.pay(code).expect(200);

        late.awaitStatus("refunded");
        assertThat(late.atProvider().number("refundedCents")).isEqualTo(990);
        assertThat(late.atProvider().number("refunds")).isEqualTo(1);
        assertThat(sale.settle().number("available")).isZero();
        assertThat(sale.liveOrders("id")).containsExactly(next.id());
        sale.buy(shop.newBuyer()).expectProblem(409, "sold_out");
    }

    @Test
    void whenPayRacesCancelTheOrderIsPaidOrNoMoneyIsKept() {
        Sale sale = Sale.withStock(200);
        var buyers = shop.buyers(200);
        var tickets = Crowd.all(buyers, sale::buy);
        sale.settle();
        var orders = IntStream.range(0, 200)
                .mapToObj(i -> new Order(buyers.get(i), tickets.get(i).text("id")))
                .toList();

        record Race(Order order, Answer pay, Answer cancel) {}
        var races = orders.stream()
                .gather(Gatherers.mapConcurrent(8, order -> {
                    String code = order.code();
                    // The cancel has further to go, so half the time the payment waits until the shop has it.
                    boolean handicap = orders.indexOf(order) % 2 == 0;
                    var cancel = CompletableFuture.supplyAsync(order::cancel, Thread::startVirtualThread);
                    await().pollInSameThread()
                            .pollInterval(Duration.ofMillis(20))
                            .until(() -> !handicap || cancel.isDone() || cancelAsked(order));
                    return new Race(order, Sandbox.pay(code), cancel.join());
                }))
                .toList();

        for (Race race : races) {
            boolean paid = race.pay().status() == 200;
            race.cancel().expect(paid ? 409 : 200);
            assertThat(race.order().status()).isEqualTo(paid ? "paid" : "cancelled");
            assertThat(race.order().atProvider().number("paidCents")).isEqualTo(paid ? 990 : 0);
        }
        long paid = races.stream().filter(race -> race.pay().status() == 200).count();
        Answer audit = sale.settle();
        assertThat(audit.number("paid")).isEqualTo(paid);
        assertThat(audit.number("available")).isEqualTo(200 - paid);
    }

    @Test
    void aPrepayThatACloseOvertakesGivesNoCodeAndIsClosedLater() {
        Order order = Order.in(Sale.withStock(1), alice);
        long before = Sandbox.delayedPrepays();
        Sandbox.faults(Map.of("delayMillis", 3000));
        var asking = CompletableFuture.supplyAsync(order::askToPay, Thread::startVirtualThread);
        await().until(() -> Sandbox.delayedPrepays() > before);
        Sandbox.faults(Map.of());

        order.cancel().expect(200);

        asking.join().expectProblem(409, "order_closed");
        order.awaitPolling(
                () -> assertThat(order.atProvider().text("tradeState")).isEqualTo("CLOSED"));
        assertThat(order.isPolled()).isTrue();
        order.set("pay_by = '2000-01-01'");
        order.awaitPolling(() -> assertThat(order.isPolled()).isFalse());
    }

    @Test
    void theAdminRefundsAPaidOrderOnceAndItsUnitSellsAgain() {
        Sale sale = Sale.withStock(1);
        Order order = Order.in(sale, alice);
        order.refund().expectProblem(409, "not_paid", "unpaid");
        order.paid();
        alice.post("/api/admin/orders/" + order.id() + "/refund", null).expectProblem(403, "forbidden");

        assertThat(Crowd.all(Collections.nCopies(10, order), Order::refund))
                .allSatisfy(
                        answer -> assertThat(answer.expect(200).text("status")).startsWith("refund"));

        order.awaitStatus("refunded");
        assertThat(order.refund().expect(200).text("status")).isEqualTo("refunded");
        assertThat(order.atProvider().number("refundedCents")).isEqualTo(990);
        assertThat(order.atProvider().number("refunds")).isEqualTo(1);
        assertThat(sale.settle().number("available")).isEqualTo(1);
        assertThat(sale.ticketStatuses(alice)).containsExactly("released");
    }

    @Test
    void theAdminCanRefundMoneyThatCameAfterTheLastLook() {
        Sale sale = Sale.withStock(1);
        Order order = Order.in(sale, alice);
        String code = order.code();
        order.cancel().expect(200);
        order.set("pay_by = '2000-01-01'");
        order.awaitPolling(() -> assertThat(order.isPolled()).isFalse());
        Sandbox.faults(Map.of("acceptAfterClose", true, "dropCallbacks", true));
        Sandbox.pay(code).expect(200);
        assertThat(sale.audit().body().path("problems").toString()).contains("the provider has its money");

        order.refund().expect(200);

        order.awaitStatus("refunded");
        sale.settle();
    }

    private boolean cancelAsked(Order order) {
        return !shop.mysql
                .query("order", "SELECT 1 FROM payments WHERE order_id = ? AND cancel_asked", order.id())
                .isEmpty();
    }
}
