package dev.stampede.order.wechat;

import static java.util.Objects.requireNonNull;

import com.wechat.pay.java.service.billdownload.model.BillType;
import com.wechat.pay.java.service.billdownload.model.GetTradeBillRequest;
import com.wechat.pay.java.service.billdownload.model.TarType;
import com.wechat.pay.java.service.payments.nativepay.model.CloseOrderRequest;
import com.wechat.pay.java.service.payments.nativepay.model.QueryOrderByOutTradeNoRequest;
import com.wechat.pay.java.service.refund.model.AmountReq;
import com.wechat.pay.java.service.refund.model.CreateRequest;
import com.wechat.pay.java.service.refund.model.QueryByOutRefundNoRequest;
import com.wechat.pay.java.service.refund.model.Refund;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.provider.BillLine;
import dev.stampede.order.provider.Callback;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.Prepay;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.ProviderRateLimiter;
import dev.stampede.order.provider.RefundState;
import dev.stampede.order.provider.Trade;
import dev.stampede.order.provider.TradeBills;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** WeChat Pay v3, through its official SDK. Query and close are the same calls for every payment method. */
@Component
class WeChatPay implements PaymentProvider, TradeBills {
    private final MerchantSelector merchants;
    private final ProviderRateLimiter rateLimiter;

    WeChatPay(MerchantSelector merchants, ProviderRateLimiter rateLimiter) {
        this.merchants = merchants;
        this.rateLimiter = rateLimiter;
    }

    @Override
    public boolean hasMerchant() {
        return merchants.hasMerchant();
    }

    @Override
    public String prepay(Prepay prepay) {
        return call(
                ProviderRateLimiter.PREPAY_MAX_WAIT,
                sdk -> requireNonNull(
                        switch (prepay.method()) {
                            case NATIVE ->
                                sdk.nativePay()
                                        .prepay(PrepayRequests.forNative(prepay, sdk.merchant()))
                                        .getCodeUrl();
                            case H5 ->
                                sdk.h5Pay()
                                        .prepay(PrepayRequests.forH5(prepay, sdk.merchant()))
                                        .getH5Url();
                        }));
    }

    @Override
    public Trade query(String tradeNumber) {
        return callUnlessMissing("ORDER_NOT_EXIST", sdk -> {
                    var request = new QueryOrderByOutTradeNoRequest();
                    request.setMchid(sdk.merchant().merchantId());
                    request.setOutTradeNo(tradeNumber);
                    return TradeParser.parse(sdk.nativePay().queryOrderByOutTradeNo(request), sdk.merchant());
                })
                .orElseGet(Trade.Unknown::new);
    }

    @Override
    public void close(String tradeNumber) {
        var _ = call(ProviderRateLimiter.MAX_WAIT, sdk -> {
            var request = new CloseOrderRequest();
            request.setMchid(sdk.merchant().merchantId());
            request.setOutTradeNo(tradeNumber);
            sdk.nativePay().closeOrder(request);
            return request;
        });
    }

    @Override
    public RefundState refund(String tradeNumber, String refundNumber, long cents) {
        var amount = new AmountReq();
        amount.setRefund(cents);
        amount.setTotal(cents);
        amount.setCurrency(TradeParser.CURRENCY);
        return call(ProviderRateLimiter.MAX_WAIT, sdk -> {
            var request = new CreateRequest();
            request.setOutTradeNo(tradeNumber);
            request.setOutRefundNo(refundNumber);
            request.setAmount(amount);
            request.setNotifyUrl(sdk.merchant().notifyUrl());
            return stateOf(sdk.refunds().create(request));
        });
    }

    @Override
    public Optional<RefundState> queryRefund(String refundNumber) {
        var request = new QueryByOutRefundNoRequest();
        request.setOutRefundNo(refundNumber);
        return callUnlessMissing(
                "RESOURCE_NOT_EXISTS", sdk -> stateOf(sdk.refunds().queryByOutRefundNo(request)));
    }

    @Override
    public Callback verifyCallback(HttpHeaders headers, String body) {
        return CallbackVerifier.verify(merchants.sdk(), headers, body);
    }

    @Override
    public Stream<BillLine> linesOf(LocalDate day) {
        var request = new GetTradeBillRequest();
        request.setBillDate(day.toString());
        request.setBillType(BillType.ALL);
        request.setTarType(TarType.GZIP);
        try {
            // A day with no trades has no bill.
            return callUnlessMissing("NO_STATEMENT_EXIST", sdk -> sdk.bills().getTradeBill(request))
                    .map(download ->
                            BillFile.read(download, merchants.sdk().merchant().appId()))
                    .orElseGet(Stream::empty);
        } catch (ProviderFailure failure) {
            if (failure.isRefusal("STATEMENT_CREATING")) {
                throw new ProviderFailure(ProviderFailure.Kind.REFUSED, ErrorCode.BILL_NOT_READY.with());
            }
            throw failure;
        }
    }

    /** Empty if the provider refuses with the error code that means "there is no such thing". */
    private <T> Optional<T> callUnlessMissing(String missingCode, Function<SdkClients, T> call) {
        try {
            return Optional.of(call(ProviderRateLimiter.MAX_WAIT, call));
        } catch (ProviderFailure failure) {
            if (failure.isRefusal(missingCode)) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    private <T> T call(Duration maxWait, Function<SdkClients, T> call) {
        SdkClients sdk = merchants.sdk();
        rateLimiter.awaitTurn(maxWait);
        try {
            return call.apply(sdk);
        } catch (RuntimeException thrown) {
            throw SdkErrors.translate(thrown);
        }
    }

    private static RefundState stateOf(Refund refund) {
        return new RefundState(
                RefundState.Status.valueOf(refund.getStatus().name()),
                refund.getAmount().getRefund());
    }
}
