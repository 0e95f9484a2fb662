package dev.stampede.order.wechat;

import com.wechat.pay.java.service.payments.model.Transaction;
import com.wechat.pay.java.service.payments.model.Transaction.TradeStateEnum;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.Trade;
import java.time.OffsetDateTime;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the provider's record of a payment, which a query's reply and a callback both carry. */
final class TradeParser {

    static final String CURRENCY = "CNY";

    private TradeParser() {}

    static Trade parse(Transaction record, Merchant merchant) {
        return switch (record.getTradeState()) {
            case SUCCESS, REFUND -> paid(record, merchant);
            case CLOSED, REVOKED, PAYERROR -> new Trade.Closed();
            // Null is a state that this SDK does not know. Taking it as open keeps the units held.
            case NOTPAY, USERPAYING, ACCEPT -> new Trade.Open();
            case null -> new Trade.Open();
        };
    }

    /** The SDK checks the signature alone. It proves that WeChat Pay wrote this, not that it was written for us. */
    private static Trade.Paid paid(Transaction record, Merchant merchant) {
        expect("mchid", record.getMchid(), merchant.merchantId());
        expect("appid", record.getAppid(), merchant.appId());
        if (record.getAmount() == null
                || Stream.of(
                                record.getAmount().getTotal(),
                                record.getOutTradeNo(),
                                record.getTransactionId(),
                                record.getSuccessTime())
                        .anyMatch(Objects::isNull)) {
            throw new ProviderFailure(ProviderFailure.Kind.REFUSED, ErrorCode.PAYMENT_INCOMPLETE.with());
        }
        expect("currency", record.getAmount().getCurrency(), CURRENCY);
        return new Trade.Paid(
                record.getOutTradeNo(),
                record.getTransactionId(),
                record.getAmount().getTotal(),
                OffsetDateTime.parse(record.getSuccessTime()).toInstant(),
                record.getTradeState() == TradeStateEnum.REFUND);
    }

    private static void expect(String field, @Nullable String found, String wanted) {
        if (!wanted.equals(found)) {
            throw new ProviderFailure(ProviderFailure.Kind.REFUSED, ErrorCode.PAYMENT_NOT_OURS.with(field, found));
        }
    }
}
