package dev.stampede.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.wechat.pay.java.core.notification.NotificationParser;
import com.wechat.pay.java.service.payments.model.Transaction.TradeStateEnum;
import com.wechat.pay.java.service.refund.model.AmountReq;
import com.wechat.pay.java.service.refund.model.CreateRequest;
import com.wechat.pay.java.service.refund.model.Refund;
import com.wechat.pay.java.service.refund.model.RefundNotification;
import com.wechat.pay.java.service.refund.model.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefundTest extends Scenario {

    @Test
    void aRefundIsProcessingFirstAndSucceedsLater() {
        buy(number);

        assertThat(sdk.refund(refund("a", PRICE)).getStatus()).isEqualTo(Status.PROCESSING);

        assertThat(state()).isEqualTo(TradeStateEnum.REFUND);
        awaitCounter("refundedCents", PRICE);
        Refund done = sdk.queryRefund(number + "a");
        assertThat(done.getStatus()).isEqualTo(Status.SUCCESS);
        assertThat(done.getAmount().getRefund()).isEqualTo(PRICE);
        assertThat(sdk.refund(refund("a", PRICE))).usingRecursiveComparison().isEqualTo(done);
        assertThat(sandbox.view(number).number("paidCents")).isEqualTo(PRICE);
        assertThat(sandbox.sql("SELECT id FROM callbacks WHERE out_trade_no = ?", number))
                .as("only the payment's")
                .hasSize(1);
    }

    @Test
    void oneNumberRefundsOnceHoweverOftenItIsSent() {
        buy(number);

        List<String> ids = atOnce(10, _ -> sdk.refund(refund("a", 100)).getRefundId());

        assertThat(ids).containsOnly(ids.getFirst());
        assertThat(outcome(() -> sdk.refund(refund("a", 101)))).isEqualTo("400 INVALID_REQUEST");
        assertThat(sandbox.view(number).number("refunds")).isEqualTo(1);
    }

    @Test
    void racingRefundsNeverReturnMoreThanWasPaid() {
        buy(number);

        List<String> ends = atOnce(10, i -> outcome(() -> sdk.refund(refund("n" + i, PRICE / 2 + 1))));

        assertThat(ends).containsOnlyOnce("ok").containsOnly("ok", "400 INVALID_REQUEST");
    }

    @Test
    void partialRefundsMustBeAMinuteApart() {
        buy(number);
        sdk.refund(refund("a", 100));
        assertThat(outcome(() -> sdk.refund(refund("b", PRICE - 100)))).isEqualTo("429 FREQUENCY_LIMITED");

        sandbox.sql("UPDATE refunds SET created_at = created_at - INTERVAL 1 MINUTE WHERE out_trade_no = ?", number);
        sdk.refund(refund("b", PRICE - 100));

        awaitCounter("refundedCents", PRICE);
    }

    @Test
    void onlyARecentPaymentIsRefundedAndOnlyByItsTrueTotal() {
        assertThat(outcome(() -> sdk.refund(refund("a", 1)))).isEqualTo("404 RESOURCE_NOT_EXISTS");
        String code = sdk.prepay(order(number));
        assertThat(outcome(() -> sdk.refund(refund("a", 1)))).isEqualTo("400 INVALID_REQUEST");

        sandbox.pay(code);
        var wrongTotal = refund("a", 1);
        wrongTotal.getAmount().setTotal(1L);
        assertThat(outcome(() -> sdk.refund(wrongTotal))).isEqualTo("400 INVALID_REQUEST");
        assertThat(outcome(() -> sdk.refund(refund("a", 0)))).isEqualTo("400 PARAM_ERROR");

        sandbox.sql("UPDATE trades SET paid_at = paid_at - INTERVAL 366 DAY WHERE out_trade_no = ?", number);
        assertThat(outcome(() -> sdk.refund(refund("a", 1)))).isEqualTo("400 INVALID_REQUEST");
        assertThat(outcome(() -> sdk.queryRefund(number + "a"))).isEqualTo("404 RESOURCE_NOT_EXISTS");
        assertThat(state()).isEqualTo(TradeStateEnum.SUCCESS);
    }

    @Test
    void aRefundByTransactionIdCallsBackIfItGaveAnAddress() {
        buy(number);
        receiver.awaitCount(1);
        var request = refund("a", PRICE);
        request.setOutTradeNo(null);
        request.setTransactionId(sdk.query(number).getTransactionId());
        request.setNotifyUrl(receiver.url());

        sdk.refund(request);

        receiver.awaitCount(2);
        var news = new NotificationParser(sdk.config).parse(receiver.received.getLast(), RefundNotification.class);
        assertThat(news.getRefundStatus()).isEqualTo(Status.SUCCESS);
        assertThat(news.getOutTradeNo()).isEqualTo(number);
    }

    @Test
    void aClosedRefundIsAnnouncedAndCanBeMadeAgainOnlyUnderANewNumber() {
        buy(number);
        receiver.awaitCount(1);
        sandbox.faults("{\"refundResult\":\"closed\"}");
        var request = refund("a", PRICE);
        request.setNotifyUrl(receiver.url());
        sdk.refund(request);
        receiver.awaitCount(2);
        sandbox.faults("{}");

        var news = new NotificationParser(sdk.config).parse(receiver.received.getLast(), RefundNotification.class);
        assertThat(news.getRefundStatus()).isEqualTo(Status.CLOSED);
        assertThat(sdk.refund(request).getStatus()).isEqualTo(Status.CLOSED);
        sdk.refund(refund("b", PRICE));
        awaitCounter("refundedCents", PRICE);
    }

    @Test
    void anAbnormalRefundKeepsItsMoney() {
        buy(number);
        sandbox.faults("{\"refundResult\":\"abnormal\"}");
        sdk.refund(refund("a", PRICE));

        await().until(() -> sdk.queryRefund(number + "a").getStatus() == Status.ABNORMAL);

        assertThat(outcome(() -> sdk.refund(refund("b", PRICE)))).isEqualTo("400 INVALID_REQUEST");
        assertThat(sandbox.view(number).number("refundedCents")).isZero();
        assertThat(sandbox.view(number).number("refundQueries")).isPositive();
    }

    @Test
    void failingRefundsAreThrottledWhileOtherCallsWork() {
        buy(number);
        sandbox.faults("{\"refundResult\":\"not_enough\"}");

        assertThat(outcome(() -> sdk.refund(refund("a", PRICE)))).isEqualTo("403 NOT_ENOUGH");
        await().until(() ->
                atOnce(10, _ -> outcome(() -> sdk.refund(refund("a", PRICE)))).contains("429 FREQUENCY_LIMITED"));

        assertThat(state()).isEqualTo(TradeStateEnum.SUCCESS);
    }

    private CreateRequest refund(String suffix, long cents) {
        var request = new CreateRequest();
        request.setOutTradeNo(number);
        request.setOutRefundNo(number + suffix);
        request.setAmount(new AmountReq());
        request.getAmount().setRefund(cents);
        request.getAmount().setTotal((long) PRICE);
        request.getAmount().setCurrency("CNY");
        return request;
    }
}
