package dev.stampede.order.wechat;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Longs;
import com.wechat.pay.java.core.notification.RequestParam;
import com.wechat.pay.java.service.payments.model.Transaction;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.provider.Callback;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.Trade;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.http.HttpHeaders;

/** Verifies and decrypts what WeChat Pay sends to the shop. */
final class CallbackVerifier {
    private static final Duration MAX_AGE = Duration.ofMinutes(5);

    private CallbackVerifier() {}

    static Callback verify(SdkClients sdk, HttpHeaders headers, String body) {
        String timestamp = header(headers, "Wechatpay-Timestamp");
        // The SDK does not check the age, so without this a recorded callback could be replayed at any time.
        Long seconds = Longs.tryParse(timestamp);
        long now = Instant.now().getEpochSecond();
        if (seconds == null || seconds < now - MAX_AGE.toSeconds() || seconds > now + MAX_AGE.toSeconds()) {
            throw refusal("Wechatpay-Timestamp is not within 5 minutes of this shop's clock.");
        }
        var callback = new RequestParam.Builder()
                .timestamp(timestamp)
                .nonce(header(headers, "Wechatpay-Nonce"))
                .serialNumber(header(headers, "Wechatpay-Serial"))
                .signature(header(headers, "Wechatpay-Signature"))
                .body(body)
                .build();
        Transaction record;
        try {
            record = sdk.callbacks().parse(callback, Transaction.class);
        } catch (RuntimeException forged) {
            // WeChat Pay's own test callbacks end here too: their signatures are wrong on purpose.
            throw refusal("The signature or the encryption is not WeChat Pay's.");
        }
        // A refund's callback has a trade number too, but no trade state.
        return TradeParser.parse(record, sdk.merchant()) instanceof Trade.Paid money
                ? new Callback.PaymentMade(money)
                : new Callback.StatusChanged(requireNonNullElse(record.getOutTradeNo(), ""));
    }

    private static String header(HttpHeaders headers, String name) {
        return Optional.ofNullable(headers.getFirst(name)).orElseThrow(() -> refusal(name + " is missing."));
    }

    private static ProviderFailure refusal(String reason) {
        return new ProviderFailure(ProviderFailure.Kind.REFUSED, ErrorCode.CALLBACK_REFUSED.with(reason));
    }
}
