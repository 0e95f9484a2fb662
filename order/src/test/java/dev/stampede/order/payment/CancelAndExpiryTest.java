package dev.stampede.order.payment;

import static dev.stampede.order.OrderService.soon;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CancelAndExpiryTest extends UnpaidOrder {

    @ParameterizedTest(name = "payment started: {0}")
    @ValueSource(booleans = {false, true})
    void concurrentCancelsReturnTheUnitsOnce(boolean paymentStarted) {
        if (paymentStarted) {
            startPayment();
        }

        var answers = atOnce(8, _ -> buyer.send("POST", cancelPath, ""));

        assertThat(answers).extracting(it -> it.expect(200).text("status")).containsOnly("cancelled");
        assertThat(available(tea)).isEqualTo(10);
        buyer.post(paymentPath).expect(409, "order_closed");
    }

    @Test
    void anOverdueOrderExpiresAndALaterCancelReturnsNothingMore() {
        makeOverdue();
        soon().until(() -> status(orderId).equals("expired"));
        assertThat(available(tea)).isEqualTo(10);

        assertThat(buyer.post(cancelPath).expect(200).text("status")).isEqualTo("expired");
        assertThat(available(tea)).isEqualTo(10);
    }

    @Test
    void anOverdueOrderWithAPaymentCodeIsClosedAtTheProviderAndExpires() {
        startPayment();
        makeOverdue();

        pollUntilStatus("expired");

        assertThat(provider.tradeState(orderId)).isEqualTo("CLOSED");
        assertThat(available(tea)).isEqualTo(10);
    }

    @Test
    void anOverdueOrderThatWasPaidInTimeDoesNotExpire() {
        startPayment();
        provider.pay(orderId);
        makeOverdue();

        pollUntilStatus("paid");

        assertThat(available(tea)).isEqualTo(8);
    }

    @Test
    void aCancelIsRefusedIfTheMoneyCameFirstEvenWithoutItsCallback() {
        startPayment();
        provider.pay(orderId);

        buyer.post(cancelPath).expect(409, "already_paid");

        assertThat(status(orderId)).isEqualTo("paid");
        assertThat(available(tea)).isEqualTo(8);
    }

    @Test
    void aCancelDuringAProviderOutageHoldsTheUnitsAndFinishesAfterIt() {
        startPayment();
        provider.fail();

        buyer.post(cancelPath).expect(503);
        buyer.post(paymentPath).expect(409, "order_closed");
        assertThat(available(tea)).isEqualTo(8);
        assertThat(paymentProblem()).contains("503");

        provider.recover();
        pollUntilStatus("cancelled");
        assertThat(available(tea)).isEqualTo(10);
        pollUntil(() -> paymentProblem().isEmpty());
    }

    @Test
    void anEndedOrderIsPolledOnlyWhileTheProviderCouldStillTakeMoneyForIt() {
        startPayment();
        buyer.post(cancelPath).expect(200);
        assertThat(isInPollingQueue()).isTrue();

        service.sql("UPDATE orders SET pay_by = created_at - INTERVAL 4 MINUTE WHERE id = ?", orderId);

        pollUntil(() -> !isInPollingQueue());
        assertThat(service.sql("SELECT followed FROM payments WHERE order_id = ?", orderId))
                .containsExactly("0");
    }

    @Test
    void anotherBuyerCanNeitherCancelNorPay() {
        var other = service.asBuyer(service.newId());

        other.post(cancelPath).expect(404);
        other.post(paymentPath).expect(404);

        assertThat(status(orderId)).isEqualTo("unpaid");
    }
}
