package dev.stampede.order.wechat;

import com.google.common.primitives.Longs;
import com.wechat.pay.java.core.notification.RequestParam;
import com.wechat.pay.java.service.payments.model.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Verifies and decrypts what WeChat Pay sends to the shop. */
@Component
public class CallbackVerifier {

    private static final Duration MAX_AGE = Duration.ofMinutes(5);

    private final ProviderSelector provider;

    CallbackVerifier(ProviderSelector provider) {
        this.provider = provider;
    }

    /** Throws {@link ProviderFailure} unless it is genuine, recent and for this merchant. */
    public Trade verify(HttpHeaders headers, String body) {
        SdkClients sdk = provider.sdk();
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
        return TradeParser.parse(record, sdk.merchant());
    }

    private static String header(HttpHeaders headers, String name) {
        return Optional.ofNullable(headers.getFirst(name)).orElseThrow(() -> refusal(name + " is missing."));
    }

    private static ProviderFailure refusal(String reason) {
        return new ProviderFailure(ProviderFailure.Kind.REFUSED, reason);
    }
}
