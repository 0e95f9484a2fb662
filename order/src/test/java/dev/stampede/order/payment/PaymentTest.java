package dev.stampede.order.payment;

import static dev.stampede.order.OrderService.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.catalog.UnitsSold;
import dev.stampede.order.orders.OrderEvent;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaymentTest extends UnpaidOrder {

    @Test
    void concurrentRequestsForACodeShareOnePrepay() {
        var answers = atOnce(8, _ -> buyer.send("POST", paymentPath, ""));

        assertThat(answers).extracting(it -> it.expect(200).text("codeUrl")).containsOnly(startPayment());
        assertThat(provider.prepays(orderId)).hasSize(1);
    }

    @Test
    void aPaymentThatCouldNotBeStartedCanBeStartedAgain() {
        provider.fail();
        buyer.post(paymentPath).expect(503);

        provider.recover();
        assertThat(startPayment()).contains(orderId);
    }

    @Test
    void repeatedCallbacksPayTheOrderOnce() {
        startPayment();
        provider.pay(orderId);

        atOnce(10, _ -> sendCallback()).forEach(it -> it.expect(204));

        assertThat(status(orderId)).isEqualTo("paid");
        assertThat(unitsSold()).containsExactly(new UnitsSold(tea, 2));
        assertThat(available(tea)).isEqualTo(8);
        buyer.post(paymentPath).expect(409, "already_paid");
        pollUntil(() -> !isInPollingQueue());
        assertThat(provider.refundsAsked(orderId)).isEmpty();
    }

    @Test
    void pollingFindsThePaymentWithoutItsCallbackEvenAfterRedisLostTheQueue() {
        startPayment();
        TestRedis.SHARED.commands().del(POLLING_QUEUE);
        provider.pay(orderId);

        pollUntilStatus("paid");

        sendCallback().join().expect(204);
        assertThat(unitsSold()).containsExactly(new UnitsSold(tea, 2));
    }

    @Test
    void aLostEntryIsPutBackEvenWhileAStaleEntryHidesItFromTheCount() {
        startPayment();
        var redis = TestRedis.SHARED.commands();
        redis.zadd(POLLING_QUEUE, Double.MAX_VALUE, "stale");
        redis.zrem(POLLING_QUEUE, orderId);

        soon().until(this::isInPollingQueue);

        assertThat(redis.zrem(POLLING_QUEUE, "stale")).isOne();
    }

    @Test
    void aPaymentOfAnotherAmountPaysNothingAndIsShownToTheAdmin() {
        startPayment();
        provider.pay(orderId, TOTAL - 1);

        sendCallback().join().expect(400, "FAIL");

        pollUntil(() -> paymentProblem().contains("499 cents"));
        assertThat(status(orderId)).isEqualTo("unpaid");
    }

    @Test
    void inAProviderOutageTheAdminSeesTheCauseOnPaymentsThatWereNotChecked() {
        String checkedId = order(tea, 1);
        buyer.post("/api/orders/" + checkedId + "/payment").expect(200);
        startPayment();
        var redis = TestRedis.SHARED.commands();
        redis.zadd(POLLING_QUEUE, Double.MAX_VALUE, orderId);

        provider.fail();
        soon().until(() -> {
            redis.zadd(POLLING_QUEUE, 0.0, checkedId);
            return paymentProblem().contains("503");
        });

        provider.recover();
        pollUntil(() -> paymentProblem().isEmpty());
    }

    @Test
    void aCallbackThatIsOldUnsignedOrWronglySignedIsRefused() {
        startPayment();
        provider.fail(); // So that polling cannot find the money.
        provider.pay(orderId);
        String body = provider.callbackBody(orderId);

        for (var sender : List.of(
                signing(body, Instant.now().minus(Duration.ofMinutes(6))),
                service.asVisitor(),
                signing("another body", Instant.now()))) {
            sender.post(CallbackController.PATH, body).expect(400, "FAIL");
        }

        assertThat(status(orderId)).isEqualTo("unpaid");
    }

    @Test
    void moneyForACancelledOrderIsRefundedOnceHoweverOftenItsCallbackComes() {
        startPayment();
        buyer.post(cancelPath).expect(200);
        provider.pay(orderId);

        atOnce(10, _ -> sendCallback()).forEach(it -> it.expect(204));

        assertIsRefundedOnce();
    }

    @Test
    void moneyForAnExpiredOrderIsRefundedOnceWithoutAnyCallback() {
        startPayment();
        makeOverdue();
        pollUntilStatus("expired");

        provider.pay(orderId);

        assertIsRefundedOnce();
    }

    @Test
    void concurrentRefundsByTheAdminReturnTheMoneyAndTheUnitsOnce() {
        payInTime();

        var answers = atOnce(8, _ -> admin.send("POST", refundPath, ""));

        assertThat(answers).extracting(it -> it.expect(200).text("status")).containsOnly("refunding");
        assertThat(available(tea)).isEqualTo(10);
        assertIsRefundedOnce();
        assertThat(service.sql("SELECT units FROM units_sold WHERE product_id = ?", tea))
                .containsExactly("0");
    }

    @Test
    void theAdminsRefundFindsMoneyThatCameAfterPollingStopped() {
        startPayment();
        buyer.post(cancelPath).expect(200);
        service.sql("UPDATE orders SET pay_by = created_at - INTERVAL 4 MINUTE WHERE id = ?", orderId);
        pollUntil(() -> !isInPollingQueue());
        admin.post(refundPath).expect(409, "not_paid");

        provider.pay(orderId);
        admin.post(refundPath).expect(200);

        assertIsRefundedOnce();
    }

    @Test
    void anUnpaidOrderCannotBeRefunded() {
        admin.post(refundPath).expect(409, "not_paid");
        assertThat(available(tea)).isEqualTo(8);
    }

    @Test
    void aRefundThatTheProviderCannotFinishIsShownToTheAdmin() {
        payInTime();
        admin.post(refundPath).expect(200);
        awaitRefundUnderWay();

        provider.endRefund(orderId, "ABNORMAL");

        pollUntil(() -> paymentProblem().contains("ABNORMAL"));
        assertThat(status(orderId)).isEqualTo("refunding");
    }

    /** Waits for a status check that comes after the refund was requested, which must not request it again. */
    private void awaitRefundUnderWay() {
        pollUntil(() ->
                provider.bodiesAt("/v3/refund/domestic/refunds/" + orderId).size() >= 3);
    }

    private void assertIsRefundedOnce() {
        awaitRefundUnderWay();
        assertThat(status(orderId)).isEqualTo("refunding");
        provider.endRefund(orderId, "SUCCESS");
        pollUntilStatus("refunded");

        sendCallback().join().expect(204);
        pollUntil(() -> !isInPollingQueue());

        assertThat(status(orderId)).isEqualTo("refunded");
        assertThat(provider.refundsAsked(orderId)).containsExactly(TOTAL);
        assertThat(available(tea)).isEqualTo(10);
        assertThat(unitsSold()).isEmpty();
        assertThat(events).endsWith(OrderEvent.REFUNDING, OrderEvent.REFUNDED).doesNotHaveDuplicates();
    }

    /** This product's entry in the list that the catalog ranks its best sellers by. */
    private List<UnitsSold> unitsSold() {
        var all = service.asService()
                .get("/internal/units-sold?count=1000")
                .expect(200)
                .body();
        return Json.readList(all.toString(), UnitsSold.class).stream()
                .filter(it -> it.productId() == tea)
                .toList();
    }
}
