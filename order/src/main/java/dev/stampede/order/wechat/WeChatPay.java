package dev.stampede.order.wechat;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.wechat.pay.java.service.payments.nativepay.model.Amount;
import com.wechat.pay.java.service.payments.nativepay.model.CloseOrderRequest;
import com.wechat.pay.java.service.payments.nativepay.model.PrepayRequest;
import com.wechat.pay.java.service.payments.nativepay.model.QueryOrderByOutTradeNoRequest;
import com.wechat.pay.java.service.refund.model.AmountReq;
import com.wechat.pay.java.service.refund.model.CreateRequest;
import com.wechat.pay.java.service.refund.model.QueryByOutRefundNoRequest;
import com.wechat.pay.java.service.refund.model.Refund;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/**
 * The shop's calls to WeChat Pay. An order's id is both its trade number and its refund number there, so every call is
 * idempotent. Any of them may throw {@link ProviderFailure}.
 */
@Component
public class WeChatPay {

    /** The provider leaves a payment open this long, however soon it is told to expire. */
    public static final Duration SHORTEST_EXPIRY = Duration.ofMinutes(1);

    /** A prepay waits less for the rate limiter than other calls do, so a crowd of new payers cannot block those calls. */
    public static final Duration PREPAY_MAX_WAIT = Duration.ofSeconds(1);

    private static final Duration MAX_WAIT = Duration.ofSeconds(5);

    private static final DateTimeFormatter BEIJING_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT).withZone(ZoneOffset.ofHours(8));

    private final ProviderSelector provider;
    private final ProviderRateLimiter rateLimiter;

    WeChatPay(ProviderSelector provider, ProviderRateLimiter rateLimiter) {
        this.provider = provider;
        this.rateLimiter = rateLimiter;
    }

    /** Fails if the shop has no merchant. */
    public void requireMerchant() {
        var _ = provider.sdk();
    }

    /** Gets a new payment code for the buyer's phone. It voids the last one. */
    public String prepay(String orderId, String title, long cents, Instant payBy) {
        var amount = new Amount();
        amount.setTotal(Math.toIntExact(cents));
        amount.setCurrency(TradeParser.CURRENCY);
        return call(PREPAY_MAX_WAIT, sdk -> {
            var request = new PrepayRequest();
            request.setAppid(sdk.merchant().appId());
            request.setMchid(sdk.merchant().merchantId());
            request.setNotifyUrl(sdk.merchant().notifyUrl());
            request.setOutTradeNo(orderId);
            request.setDescription(description(title));
            request.setAmount(amount);
            request.setTimeExpire(BEIJING_TIME.format(payBy.plusMillis(999))); // Whole seconds, rounded up.
            return requireNonNull(sdk.payments().prepay(request).getCodeUrl());
        });
    }

    public Trade query(String orderId) {
        return callIgnoring(
                        sdk -> {
                            var request = new QueryOrderByOutTradeNoRequest();
                            request.setMchid(sdk.merchant().merchantId());
                            request.setOutTradeNo(orderId);
                            return TradeParser.parse(sdk.payments().queryOrderByOutTradeNo(request), sdk.merchant());
                        },
                        "ORDER_NOT_EXIST")
                .orElseGet(Trade.Unknown::new);
    }

    /** Queries after closing, because the SDK also reports success when the provider answers "the buyer is paying". */
    public Trade closeAndQuery(String orderId) {
        var _ = callIgnoring(
                sdk -> {
                    var request = new CloseOrderRequest();
                    request.setMchid(sdk.merchant().merchantId());
                    request.setOutTradeNo(orderId);
                    sdk.payments().closeOrder(request);
                    return request;
                },
                "ORDERPAID",
                "ORDER_PAID",
                "ORDER_CLOSED",
                "ORDER_NOT_EXIST");
        return query(orderId);
    }

    /** Asks for all of the money to go back. The provider only accepts it now, and does it later. */
    public RefundState refund(String orderId, long cents) {
        var amount = new AmountReq();
        amount.setRefund(cents);
        amount.setTotal(cents);
        amount.setCurrency(TradeParser.CURRENCY);
        var request = new CreateRequest();
        request.setOutTradeNo(orderId);
        request.setOutRefundNo(orderId);
        request.setAmount(amount);
        return call(MAX_WAIT, sdk -> stateOf(sdk.refunds().create(request)));
    }

    public Optional<RefundState> queryRefund(String orderId) {
        var request = new QueryByOutRefundNoRequest();
        request.setOutRefundNo(orderId);
        return callIgnoring(sdk -> stateOf(sdk.refunds().queryByOutRefundNo(request)), "RESOURCE_NOT_EXISTS");
    }

    /** Empty if the provider refuses with one of these codes. */
    private <T> Optional<T> callIgnoring(Function<SdkClients, T> call, String... codes) {
        try {
            return Optional.of(call(MAX_WAIT, call));
        } catch (ProviderFailure failure) {
            if (failure.isRefusal(codes)) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    private <T> T call(Duration maxWait, Function<SdkClients, T> call) {
        SdkClients sdk = provider.sdk();
        rateLimiter.awaitTurn(maxWait);
        try {
            return call.apply(sdk);
        } catch (RuntimeException thrown) {
            throw thrown instanceof ProviderFailure ours ? ours : ProviderFailure.of(thrown);
        }
    }

    private static RefundState stateOf(Refund refund) {
        return new RefundState(refund.getStatus().name(), refund.getAmount().getRefund());
    }

    /** Shortens the title to the provider's limit of 127, even if that counts bytes. Emoji become *, so none is cut in half. */
    private static String description(String title) {
        return Ascii.truncate(CharMatcher.inRange('\uD800', '\uDFFF').collapseFrom(title, '*'), 42, "…");
    }
}
