package dev.stampede.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.wechat.pay.java.service.payments.model.Transaction;
import com.wechat.pay.java.service.payments.model.Transaction.TradeStateEnum;
import com.wechat.pay.java.service.payments.nativepay.model.PrepayRequest;
import dev.stampede.common.api.Ids;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class TradeTest extends Scenario {

    @Test
    void aPaidTradeShowsItsPaymentAndASecondPaymentChangesNothing() {
        var order = order(number);
        order.setAttach("gift");
        String code = sdk.prepay(order);
        assertThat(code).startsWith("weixin://wxpay/bizpayurl?pr=");
        assertThat(state()).isEqualTo(TradeStateEnum.NOTPAY);
        assertThat(sandbox.view(number).number("paidCents")).isZero();

        assertThat(sandbox.pay(code).number("paidCents")).isEqualTo(PRICE);

        Transaction paid = sdk.query(number);
        assertThat(paid.getTradeState()).isEqualTo(TradeStateEnum.SUCCESS);
        assertThat(paid.getAppid()).isEqualTo(Sdk.APP_ID);
        assertThat(paid.getAttach()).isEqualTo("gift");
        assertThat(paid.getAmount().getTotal()).isEqualTo(PRICE);
        assertThat(paid.getSuccessTime()).endsWith("+08:00");
        assertThat(OffsetDateTime.parse(paid.getSuccessTime()).toInstant())
                .isBetween(Instant.now().minusSeconds(30), Instant.now());
        assertThat(sandbox.pay(code).status()).isEqualTo(200);
        assertThat(sdk.query(number)).usingRecursiveComparison().isEqualTo(paid);
        assertThat(sandbox.view(number).number("queries")).isEqualTo(3);
    }

    @Test
    void ofManyIdenticalPrepaysOnlyOneCodeCanBePaid() {
        List<String> codes = atOnce(8, _ -> sdk.prepay(order(number)));
        String newest = sdk.prepay(order(number));

        assertThat(codes)
                .doesNotHaveDuplicates()
                .allSatisfy(code -> assertThat(sandbox.pay(code).refusal()).isEqualTo("409 code_void"));
        assertThat(sandbox.pay(newest).status()).isEqualTo(200);
    }

    @Test
    void aPrepayWithChangedParametersIsRefusedAndVoidsNothing() {
        String code = sdk.prepay(order(number));

        assertThat(prepayWith(order -> order.getAmount().setTotal(1))).isEqualTo("403 OUT_TRADE_NO_USED");
        assertThat(prepayWith(order -> order.setTimeExpire("2099-01-01T00:00:00+08:00")))
                .isEqualTo("403 OUT_TRADE_NO_USED");
        assertThat(sandbox.pay(code).number("paidCents")).isEqualTo(PRICE);
    }

    @Test
    void aFieldBeyondItsLimitsIsRefusedAndStoresNothing() {
        List<Consumer<PrepayRequest>> mistakes = List.of(
                order -> order.setDescription("茶".repeat(128)),
                order -> order.setDescription(null),
                order -> order.setOutTradeNo("12345"),
                order -> order.setOutTradeNo("1".repeat(33)),
                order -> order.setOutTradeNo("with a space"),
                order -> order.setMchid("1"),
                order -> order.setAmount(null),
                order -> order.getAmount().setTotal(0),
                order -> order.getAmount().setCurrency("USD"),
                order -> order.setTimeExpire("2099-01-01T00:00+08:00"),
                order -> order.setTimeExpire("2099-01-01T00:00:00"),
                order -> order.setNotifyUrl(receiver.url() + "?order=1"),
                order -> order.setNotifyUrl("/notify"));

        assertThat(mistakes).map(this::prepayWith).containsOnly("400 PARAM_ERROR");
        assertThat(prepayWith(order -> order.setAppid("wx1"))).isEqualTo("400 APPID_MCHID_NOT_MATCH");
        assertThat(sandbox.view(number).refusal()).isEqualTo("404 not_found");
        assertThat(prepayWith(order -> order.setDescription("🍵".repeat(127)))).isEqualTo("ok");
    }

    @Test
    void aNumberMayHoldEveryDocumentedSignAndKeepsItsLetterCase() {
        sdk.prepay(order("Aa_-|*"));

        assertThat(sdk.query("Aa_-|*").getOutTradeNo()).isEqualTo("Aa_-|*");
        assertThat(outcome(() -> sdk.query("aa_-|*"))).isEqualTo("404 ORDER_NOT_EXIST");
    }

    @Test
    void anExpiryUnderAMinuteIsRaisedAndARepeatDoesNotMoveIt() {
        var order = order(number);
        order.setTimeExpire("2020-01-01T00:00:00+08:00");
        sdk.prepay(order);
        String left = "SELECT TIMESTAMPDIFF(SECOND, UTC_TIMESTAMP(), expires_at) FROM trades WHERE out_trade_no = ?";
        assertThat(Integer.parseInt(sandbox.sql(left, number).getFirst())).isBetween(45, 61);

        runOut("expires_at");

        assertThat(sandbox.pay(sdk.prepay(order)).refusal()).isEqualTo("409 code_expired");
        assertThat(state()).as("expiry does not close").isEqualTo(TradeStateEnum.NOTPAY);
    }

    @Test
    void aCodeThatHasRunOutCanBeReplaced() {
        String code = sdk.prepay(order(number));
        runOut("code_expires_at");

        assertThat(sandbox.pay(code).refusal()).isEqualTo("409 code_expired");
        buy(number);
    }

    @Test
    void aClosedTradeStaysClosed() {
        String code = sdk.prepay(order(number));
        sdk.close(number);
        sdk.close(number);

        assertThat(sandbox.pay(code).refusal()).isEqualTo("409 trade_closed");
        assertThat(prepayWith(_ -> {})).isEqualTo("400 ORDER_CLOSED");
        assertThat(state()).isEqualTo(TradeStateEnum.CLOSED);
    }

    @Test
    void aPaidTradeCanBeNeitherClosedNorPrepaid() {
        buy(number);

        assertThat(outcome(() -> sdk.close(number))).isEqualTo("400 ORDERPAID");
        assertThat(prepayWith(_ -> {})).isEqualTo("400 ORDERPAID");
    }

    @Test
    void aCloseThatOvertakesItsPrepayLeavesTheTradePayable() {
        sdk.close(number);

        assertThat(outcome(() -> sdk.query(number))).isEqualTo("404 ORDER_NOT_EXIST");
        buy(number);
    }

    @Test
    void whenPayRacesCloseExactlyOneWins() {
        for (int round = 0; round < 25; round++) {
            String raced = Ids.newTimeId();
            String code = sdk.prepay(order(raced));

            List<String> ends = atOnce(
                    2,
                    i -> i == 0
                            ? outcome(() -> sdk.close(raced))
                            : "pay " + sandbox.pay(code).status());

            assertThat(ends + " " + sdk.query(raced).getTradeState())
                    .isIn("[ok, pay 409] CLOSED", "[400 ORDERPAID, pay 200] SUCCESS");
        }
    }

    private String prepayWith(Consumer<PrepayRequest> change) {
        var order = order(number);
        change.accept(order);
        return outcome(() -> sdk.prepay(order));
    }
}
