package dev.stampede.sandbox.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.security.converter.RsaKeyConverters;
import org.springframework.stereotype.Component;

/** Signs as WeChat Pay, and checks the merchant's signatures. The signed text is the parts, each followed by a line feed. */
@Component
public class Signatures {

    private static final String ALGORITHM = "SHA256withRSA";

    private final PrivateKey ownKey;
    private final PublicKey merchantKey;
    private final String ownKeyId;

    Signatures(
            @Value("${sandbox-private-key}") String ownPem,
            @Value("${merchant-public-key}") String merchantPem,
            Merchant merchant) {
        ownKey = requireNonNull(RsaKeyConverters.pkcs8().convert(new ByteArrayInputStream(ownPem.getBytes(UTF_8))));
        merchantKey =
                requireNonNull(RsaKeyConverters.x509().convert(new ByteArrayInputStream(merchantPem.getBytes(UTF_8))));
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
                "Wechatpay-Signature", sign(timestamp, nonce, body));
    }

    boolean isSignedByMerchant(String signature, String... parts) {
        try {
            var rsa = Signature.getInstance(ALGORITHM);
            rsa.initVerify(merchantKey);
            rsa.update(message(parts));
            return rsa.verify(Base64.getDecoder().decode(signature));
        } catch (SignatureException | IllegalArgumentException malformed) {
            return false;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("merchant-public-key cannot verify", e);
        }
    }

    private String sign(String... parts) {
        try {
            var rsa = Signature.getInstance(ALGORITHM);
            rsa.initSign(ownKey);
            rsa.update(message(parts));
            return Base64.getEncoder().encodeToString(rsa.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("sandbox-private-key cannot sign", e);
        }
    }

    private static byte[] message(String... parts) {
        return (String.join("\n", parts) + "\n").getBytes(UTF_8);
    }
}
