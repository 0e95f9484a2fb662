package dev.stampede.common.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.SignatureException;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;

/** SHA256withRSA signatures in Base64, as WeChat Pay uses them. Pass keys from {@link RsaProvider#prepare}. */
public final class RsaSignatures {
    private static final String ALGORITHM = "SHA256withRSA";

    private RsaSignatures() {}

    public static String sign(RSAPrivateKey key, String message) {
        try {
            var rsa = Signature.getInstance(ALGORITHM, RsaProvider.INSTANCE);
            rsa.initSign(key);
            rsa.update(message.getBytes(UTF_8));
            return Base64.getEncoder().encodeToString(rsa.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This RSA key cannot sign", e);
        }
    }

    public static boolean verify(RSAPublicKey key, String message, String signature) {
        try {
            var rsa = Signature.getInstance(ALGORITHM, RsaProvider.INSTANCE);
            rsa.initVerify(key);
            rsa.update(message.getBytes(UTF_8));
            return rsa.verify(Base64.getDecoder().decode(signature));
        } catch (SignatureException | IllegalArgumentException malformed) {
            return false;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This RSA key cannot verify", e);
        }
    }
}
