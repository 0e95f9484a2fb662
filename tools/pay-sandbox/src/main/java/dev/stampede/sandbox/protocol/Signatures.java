package dev.stampede.sandbox.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stampede.common.auth.RsaProvider;
import dev.stampede.common.auth.RsaSignatures;
import java.io.ByteArrayInputStream;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.security.converter.RsaKeyConverters;
import org.springframework.stereotype.Component;

/** Signs as WeChat Pay, and checks the merchant's signatures. The signed text is the parts, each followed by a line feed. */
@Component
public class Signatures {

    private final RSAPrivateKey ownKey;
    private final RSAPublicKey merchantKey;
    private final String ownKeyId;

    Signatures(
            @Value("${sandbox-private-key}") String ownPem,
            @Value("${merchant-public-key}") String merchantPem,
            Merchant merchant) {
        ownKey = RsaProvider.prepare(
                requireNonNull(RsaKeyConverters.pkcs8().convert(new ByteArrayInputStream(ownPem.getBytes(UTF_8)))));
        merchantKey = RsaProvider.prepare(
                requireNonNull(RsaKeyConverters.x509().convert(new ByteArrayInputStream(merchantPem.getBytes(UTF_8)))));
        ownKeyId = merchant.publicKeyId();
    }

    /** The signature headers of a reply or a callback. The SDK finds them only in this letter case. */
    public Map<String, String> headersFor(String body) {
        String timestamp = Long.toString(Instant.now().getEpochSecond());
        String nonce = RandomText.letters(32);
        return Map.of(
                "Wechatpay-Timestamp", timestamp,
                "Wechatpay-Nonce", nonce,
                "Wechatpay-Serial", ownKeyId,
                "Wechatpay-Signature-Type", SignatureInterceptor.SCHEME,
                "Wechatpay-Signature", RsaSignatures.sign(ownKey, message(timestamp, nonce, body)));
    }

    boolean isSignedByMerchant(String signature, String... parts) {
        return RsaSignatures.verify(merchantKey, message(parts), signature);
    }

    private static String message(String... parts) {
        return String.join("\n", parts) + "\n";
    }
}
