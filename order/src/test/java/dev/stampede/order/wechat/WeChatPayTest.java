package dev.stampede.order.wechat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.common.api.Ids;
import dev.stampede.order.OrderService;
import dev.stampede.order.ProviderStub;
import dev.stampede.order.ProviderStub.Call;
import dev.stampede.order.provider.PaymentMethod;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.Prepay;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.ProviderFailure.Kind;
import dev.stampede.order.provider.RefundState;
import dev.stampede.order.provider.Trade;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Each reply and error that WeChat Pay documents, as it comes out of the SDK. */
class WeChatPayTest {
    private final ProviderStub stub = OrderService.SHARED.provider;
    private final PaymentProvider provider = OrderService.SHARED.bean(PaymentProvider.class);
    private final String number = Ids.newTimeId();

    static Stream<Arguments> errors() {
        var common = List.of(
                "400 PARAM_ERROR",
                "400 INVALID_REQUEST",
                "401 SIGN_ERROR",
                "403 NO_AUTH",
                "403 RULE_LIMIT",
                "429 FREQUENCY_LIMITED",
                "500 SYSTEM_ERROR");
        var own = Map.of(
                Call.PREPAY,
                        List.of(
                                "400 APPID_MCHID_NOT_MATCH",
                                "400 ORDER_CLOSED",
                                "400 ORDERPAID",
                                "400 ORDER_PAID",
                                "403 OUT_TRADE_NO_USED",
                                "403 TRADE_ERROR"),
                Call.QUERY, List.of("403 TRADE_ERROR"),
                Call.CLOSE,
                        List.of(
                                "400 ORDER_CLOSED",
                                "400 ORDERPAID",
                                "400 ORDER_PAID",
                                "403 TRADE_ERROR",
                                "404 ORDER_NOT_EXIST"),
                Call.REFUND, List.of("403 NOT_ENOUGH", "404 RESOURCE_NOT_EXISTS"),
                Call.REFUND_QUERY, List.<String>of());
        return Stream.of(Call.values())
                .flatMap(call ->
                        Stream.concat(common.stream(), own.get(call).stream()).map(error -> Arguments.of(call, error)));
    }

    @ParameterizedTest
    @MethodSource("errors")
    void anErrorIsNamedAndOnlyA500LeavesTheOutcomeUnknown(Call call, String error) {
        int status = Integer.parseInt(error.substring(0, 3));
        stub.refuse(call, number, status, error.substring(4));

        assertFails(call, Map.of(429, Kind.THROTTLED, 500, Kind.UNKNOWN).getOrDefault(status, Kind.REFUSED), error);
    }

    @ParameterizedTest
    @EnumSource
    void anUnsignedReplyAProxysPageAndALostReplyLeaveTheOutcomeUnknown(Call call) {
        stub.answerUnsigned(call, number, 200, "{}");
        assertFails(call, Kind.UNKNOWN, "not signed");
        stub.answerUnsigned(call, number, 502, "<html>Bad Gateway</html>");
        assertFails(call, Kind.UNKNOWN, "unreadable");
        stub.hangUp(call, number);
        assertFails(call, Kind.UNKNOWN, "cannot be reached");
    }

    @Test
    void anUnknownTradeOrRefundIsNoFailure() {
        assertThat(provider.query(number)).isEqualTo(new Trade.Unknown());
        assertThat(provider.closeAndQuery(number)).isEqualTo(new Trade.Unknown());
        assertThat(provider.queryRefund(number)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "NOTPAY, Open",
        "USERPAYING, Open",
        "A_FUTURE_STATE, Open",
        "SUCCESS, Paid",
        "REFUND, Paid",
        "CLOSED, Closed",
        "REVOKED, Closed",
        "PAYERROR, Closed"
    })
    void everyTradeStateIsUnderstood(String state, String meaning) {
        make(Call.PREPAY);
        stub.setTradeState(number, state);

        assertThat(provider.query(number).getClass().getSimpleName()).isEqualTo(meaning);
    }

    @ParameterizedTest
    @EnumSource
    void everyRefundStatusIsUnderstood(RefundState.Status status) {
        make(Call.REFUND);
        stub.endRefund(number, status.name());

        assertThat(provider.queryRefund(number)).contains(new RefundState(status, 100));
        assertThat(provider.refund(number, number, 100)).isEqualTo(new RefundState(status, 100));
    }

    @ParameterizedTest
    @CsvSource({
        "400, ORDERPAID",
        "400, ORDER_PAID",
        "400, A_FUTURE_ERROR",
        "403, TRADE_ERROR",
        "429, FREQUENCY_LIMITED",
        "500, SYSTEM_ERROR"
    })
    void afterAnyErrorOnCloseTheQueryDecides(int status, String code) {
        make(Call.PREPAY);
        stub.refuse(Call.CLOSE, number, status, code);

        assertThatThrownBy(() -> provider.closeAndQuery(number)).hasMessageContaining(code);
        stub.setTradeState(number, "SUCCESS");
        assertThat(provider.closeAndQuery(number)).isInstanceOf(Trade.Paid.class);
        stub.setTradeState(number, "CLOSED");
        assertThat(provider.closeAndQuery(number)).isEqualTo(new Trade.Closed());
    }

    @Test
    void aCloseWhileTheBuyerIsPayingLeavesTheTradeOpenThoughTheSdkReportsSuccess() {
        make(Call.PREPAY);
        stub.refuse(Call.CLOSE, number, 202, "USER_PAYING");

        assertThat(provider.closeAndQuery(number)).isEqualTo(new Trade.Open());
    }

    @Test
    void anH5PrepaySaysWhereTheBuyerIs() {
        String link = provider.prepay(new Prepay(
                number, "Tea", 100, Instant.parse("2030-01-01T00:00:00.001Z"), PaymentMethod.H5, "203.0.113.7"));

        JsonNode sent = stub.prepays(number).getFirst();
        assertThat(link).contains(number);
        assertThat(sent.at("/scene_info/payer_client_ip").asString()).isEqualTo("203.0.113.7");
        assertThat(sent.at("/scene_info/h5_info/type").asString()).isEqualTo("Wap");
        assertThat(sent.path("time_expire").asString()).isEqualTo("2030-01-01T08:00:01+08:00");
    }

    private void assertFails(Call call, Kind kind, String cause) {
        assertThatExceptionOfType(ProviderFailure.class)
                .isThrownBy(() -> make(call))
                .withMessageContaining(cause)
                .matches(failure -> failure.kind() == kind, "is " + kind);
    }

    private void make(Call call) {
        switch (call) {
            case PREPAY -> provider.prepay(new Prepay(number, "Tea", 100, Instant.now(), PaymentMethod.NATIVE, null));
            case QUERY -> provider.query(number);
            case CLOSE -> provider.close(number);
            case REFUND -> provider.refund(number, number, 100);
            case REFUND_QUERY -> provider.queryRefund(number);
        }
    }
}
