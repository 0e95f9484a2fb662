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
public class Callbacks {

    private static final Duration MAX_AGE = Duration.ofMinutes(5);

    private final Provider provider;

    Callbacks(Provider provider) {
        this.provider = provider;
    }

    /** Throws {@link ProviderFailure} unless it is genuine, recent and for this merchant. */
    public Trade read(HttpHeaders headers, String body) {
        Sdk sdk = provider.sdk();
        String timestamp = header(headers, "Wechatpay-Timestamp");
        // The SDK would accept a recorded callback for ever.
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
            // Also WeChat Pay's own probes, whose signatures are wrong on purpose.
            throw refusal("The signature or the encryption is not WeChat Pay's.");
        }
        return Trades.read(record, sdk.merchant());
    }

    private static String header(HttpHeaders headers, String name) {
        return Optional.ofNullable(headers.getFirst(name)).orElseThrow(() -> refusal(name + " is missing."));
    }

    private static ProviderFailure refusal(String reason) {
        return new ProviderFailure(ProviderFailure.Kind.REFUSED, reason);
    }
}
