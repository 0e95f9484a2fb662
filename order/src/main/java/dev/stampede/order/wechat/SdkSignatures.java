package dev.stampede.order.wechat;

import com.wechat.pay.java.core.cipher.SignatureResult;
import com.wechat.pay.java.core.cipher.Signer;
import com.wechat.pay.java.core.cipher.Verifier;
import dev.stampede.common.auth.RsaSignatures;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;

/** Signs and verifies for the SDK with {@link RsaProvider}. The SDK's own classes use the JDK's RSA, which is slower. */
final class SdkSignatures {
    private SdkSignatures() {}

    record MerchantSigner(String merchantSerial, RSAPrivateKey key) implements Signer {
        @Override
        public SignatureResult sign(String message) {
            return new SignatureResult(RsaSignatures.sign(key, message), merchantSerial);
        }

        @Override
        public String getAlgorithm() {
            return "SHA256-RSA2048";
        }
    }

    record ProviderVerifier(String publicKeyId, RSAPublicKey key) implements Verifier {
        @Override
        public boolean verify(String serialNumber, String message, String signature) {
            return publicKeyId.equals(serialNumber) && RsaSignatures.verify(key, message, signature);
        }

        @Override
        public String getSerialNumber() {
            return publicKeyId;
        }
    }
}
