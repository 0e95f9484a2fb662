package dev.stampede.order.payment;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.order.ProviderStub.Call;
import dev.stampede.order.orders.OrderEvent;
import dev.stampede.testkit.TestRedis;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** All tests share one database, so these back up and restore only the rows of their own order. */
class RestoredPaymentsTest extends UnpaidOrder {
    private final JdbcClient jdbc = JdbcClient.create(service.bean(DataSource.class));
    private final TransactionTemplate transaction = service.bean(TransactionTemplate.class);

    private record Backup(Map<String, Object> order, List<Map<String, Object>> payment, long available) {}

    @AfterEach
    void forgetTheRestore() {
        service.sql("DELETE FROM restores");
    }

    @ParameterizedTest(name = "shipped: {0}")
    @ValueSource(booleans = {false, true})
    void anOrderThatWasRefundedSinceIsRefundedAgain(boolean shipped) {
        payInTime();
        if (shipped) {
            setShipment();
        }
        Backup backup = backUp();
        refundToTheEnd();

        restore(backup);

        pollUntilStatus("refunded");
        assertThat(available(tea)).isEqualTo(shipped ? 8 : 10);
        assertThat(provider.refundsAsked(orderId)).hasSize(1);
        assertThat(events).containsExactly(OrderEvent.REFUNDING, OrderEvent.REFUNDED);
    }

    @Test
    void anOrderThatWasPaidAndRefundedSinceIsNeverAnnouncedAsPaid() {
        Backup backup = backUp();
        payInTime();
        refundToTheEnd();

        restore(backup);

        pollUntilStatus("refunded");
        assertThat(available(tea)).isEqualTo(10);
        assertThat(events).containsExactly(OrderEvent.REFUNDING, OrderEvent.REFUNDED);
    }

    @Test
    void whileNobodyKnowsWhatWasShippedARefundLeavesTheUnitsGone() {
        payInTime();
        Backup backup = backUp();
        refundToTheEnd();
        service.sql(
                "INSERT INTO restores (restored_at, payments_marked, on_hold) VALUES (UTC_TIMESTAMP(3), TRUE, TRUE)");

        restore(backup);

        pollUntilStatus("refunded");
        assertThat(available(tea)).isEqualTo(8);
    }

    @ParameterizedTest(name = "restock: {0}")
    @ValueSource(booleans = {false, true})
    void aRefundThatTheProviderNeverHeardOfIsMadeAsTheAdminAsked(boolean restock) {
        payInTime();
        Backup backup = backUp();
        service.sql("INSERT INTO restored_refunds VALUES (?, ?)", orderId, restock);

        restore(backup);

        pollUntil(() -> !provider.refundsAsked(orderId).isEmpty());
        assertThat(status(orderId)).isEqualTo("refunding");
        assertThat(available(tea)).isEqualTo(restock ? 10 : 8);
    }

    @Test
    void unitsThatTheAdminLeftGoneStayGone() {
        payInTime();
        Backup backup = backUp();
        refundToTheEnd();
        service.sql("INSERT INTO restored_refunds VALUES (?, FALSE)", orderId);

        restore(backup);

        pollUntilStatus("refunded");
        assertThat(available(tea)).isEqualTo(8);
    }

    @Test
    void aRefundUnderALaterNumberIsFound() {
        payInTime();
        Backup backup = backUp();
        admin.post(refundPath).expect(200);
        pollUntil(() -> {
            provider.endRefund(orderId, "CLOSED");
            return paymentProblem().contains("CLOSED");
        });
        refundToTheEnd(orderId + "-2");

        restore(backup);

        pollUntilStatus("refunded");
        assertThat(refundNumbers()).containsExactly(orderId, orderId + "-2");
    }

    @Test
    void aRefundThatAPersonMadeIsNoticed() {
        payInTime();
        Backup backup = backUp();
        provider.refundOutside(orderId, "platform-" + service.newId(), TOTAL);

        restore(backup);

        pollUntil(() -> paymentProblem().contains("outside the shop"));
        assertThat(status(orderId)).isEqualTo("refunding");
    }

    @Test
    void moneyOnALaterTradePaysAnOverdueOrderEvenPastAGapInTheNumbers() {
        Backup backup = backUp();
        startPayment();
        provider.refuse(Call.PREPAY, orderId + "-2", 500, "SYSTEM_ERROR");
        askForLink("203.0.113.7").expect(503);
        askForLink("203.0.113.8").expect(200);
        provider.pay(orderId + "-3");
        pollUntilStatus("paid");

        restore(backup);
        makeOverdue();

        pollUntilStatus("paid");
        assertThat(available(tea)).isEqualTo(8);
        admin.post(refundPath).expect(200);
        pollUntil(() -> !provider.refundsAsked(orderId + "-3").isEmpty());
    }

    @ParameterizedTest(name = "{0} links")
    @ValueSource(ints = {1, 9})
    void anOrderWhoseTradeWasReplacedSinceCanStillBePaid(int links) {
        startPayment();
        Backup backup = backUp();
        IntStream.range(0, links).forEach(i -> askForLink("203.0.113." + i).expect(200));

        restore(backup);

        String nextTrade = orderId + "-" + (links + 2);
        assertThat(startPayment()).contains(nextTrade);
        assertThat(provider.tradeState(orderId + "-" + (links + 1))).isEqualTo("CLOSED");
        provider.pay(nextTrade);
        pollUntilStatus("paid");
    }

    @Test
    void aBuyerWhoHasPaidSinceCanNeitherPayAgainNorCancel() {
        startPayment();
        Backup backup = backUp();
        askForLink("203.0.113.7").expect(200);
        provider.pay(orderId + "-2");
        pollUntilStatus("paid");

        restore(backup);
        buyer.post(paymentPath).expect(409, "already_paid");
        restore(backup);
        buyer.post(cancelPath).expect(409, "already_paid");
    }

    @Test
    void anOldCallbackDoesNotChooseTheTradeThatPays() {
        startPayment();
        Backup backup = backUp();
        askForLink("203.0.113.7").expect(200);
        provider.pay(orderId);
        provider.pay(orderId + "-2");
        pollUntilStatus("paid");
        // A real restore stops the services.
        // Here polling must end first, or a running check would write to the old rows.
        service.sql("UPDATE orders SET pay_by = created_at - INTERVAL 4 MINUTE WHERE id = ?", orderId);
        pollUntil(() -> {
            provider.endRefund(orderId + "-late", "SUCCESS");
            return !isInPollingQueue();
        });

        restore(backup);
        sendCallback().join().expect(204);

        pollUntilStatus("paid");
        assertThat(refundNumbers()).containsExactly(orderId + "-late");
    }

    @Test
    void anOrderThatNobodyHasPaidExpires() {
        restore(backUp());
        makeOverdue();

        pollUntilStatus("expired");

        assertThat(available(tea)).isEqualTo(10);
    }

    @Test
    void aPaidOrderCostsOneQueryAndStaysMarkedUntilTheProviderHasAnswered() {
        payInTime();
        provider.refuse(Call.QUERY, orderId, 403, "RULE_LIMIT");
        restore(backUp());
        pollUntil(() -> paymentProblem().contains("RULE_LIMIT"));
        assertThat(needsCheck(orderId)).isTrue();

        provider.answerNormally(Call.QUERY, orderId);

        pollUntil(() -> !needsCheck(orderId) && !isInPollingQueue());
        assertThat(status(orderId)).isEqualTo("paid");
        assertThat(provider.bodiesAt("/v3/pay/transactions/out-trade-no/" + orderId + "-2"))
                .isEmpty();
    }

    @Test
    void aStartAfterARestoreMarksOnceWhatTheProviderMayHaveChanged() {
        payInTime();
        String unpaidId = order(tea, 1);
        String cancelledId = order(tea, 1);
        buyer.post("/api/orders/" + cancelledId + "/cancel").expect(200);
        RestoredPayments start = service.bean(RestoredPayments.class);

        transaction.executeWithoutResult(changes -> {
            changes.setRollbackOnly();
            jdbc.sql("INSERT INTO restores (restored_at, on_hold) VALUES (UTC_TIMESTAMP(3), FALSE)")
                    .update();
            start.afterPropertiesSet();
            assertThat(List.of(orderId, unpaidId, cancelledId))
                    .map(this::needsCheck)
                    .containsExactly(true, true, false);

            jdbc.sql("UPDATE payments SET needs_check = FALSE").update();
            start.afterPropertiesSet();
            assertThat(needsCheck(orderId)).isFalse();
        });
    }

    private boolean needsCheck(String id) {
        return service.bean(PaymentMapper.class)
                .find(id)
                .filter(Payment::needsCheck)
                .isPresent();
    }

    private void refundToTheEnd() {
        refundToTheEnd(orderId);
    }

    private void refundToTheEnd(String refundNumber) {
        admin.post(refundPath).expect(200);
        pollUntil(() -> {
            provider.endRefund(refundNumber, "SUCCESS");
            return status(orderId).equals("refunded") && !isInPollingQueue();
        });
    }

    private Backup backUp() {
        return new Backup(
                jdbc.sql("SELECT * FROM orders WHERE id = ?")
                        .param(orderId)
                        .query()
                        .singleRow(),
                jdbc.sql("SELECT * FROM payments WHERE order_id = ?")
                        .param(orderId)
                        .query()
                        .listOfRows(),
                available(tea));
    }

    private void restore(Backup backup) {
        TestRedis.SHARED.commands().zrem(POLLING_QUEUE, orderId);
        transaction.executeWithoutResult(_ -> {
            jdbc.sql("UPDATE orders SET " + assignments(backup.order()) + " WHERE id = :id")
                    .params(backup.order())
                    .update();
            for (String table : List.of("payments", "extra_payments")) {
                jdbc.sql("DELETE FROM " + table + " WHERE order_id = ?")
                        .param(orderId)
                        .update();
            }
            for (Map<String, Object> row : backup.payment()) {
                jdbc.sql("INSERT INTO payments SET " + assignments(row))
                        .params(row)
                        .update();
            }
            jdbc.sql("UPDATE inventory SET available = ? WHERE product_id = ?")
                    .params(backup.available(), tea)
                    .update();
            String justBefore = orderId.substring(0, orderId.length() - 1);
            service.bean(RestoreMapper.class).startUnpaid(justBefore, orderId);
            service.bean(RestoreMapper.class).markPayments(justBefore, orderId, Instant.EPOCH);
            events.clear();
        });
    }

    private static String assignments(Map<String, Object> row) {
        return row.keySet().stream().map(column -> column + " = :" + column).collect(joining(", "));
    }
}
