package dev.stampede.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;

/** Access tokens signed with this test run's key, for testing a service without starting auth. */
public final class TestTokens {

    private static final Duration LIFETIME = Duration.ofHours(1);

    private TestTokens() {}

    public static String buyer(long accountId) {
        return sign(accountId, "buyer", Instant.now().plus(LIFETIME));
    }

    public static String admin(long accountId) {
        return sign(accountId, "admin", Instant.now().plus(LIFETIME));
    }

    public static String expired(long accountId) {
        return sign(accountId, "buyer", Instant.now().minus(LIFETIME));
    }

    private static String sign(long accountId, String role, Instant expiry) {
        String claims = """
                {"iss":"stampede-auth","aud":"stampede","sub":"%s","roles":["%s"],"iat":1,"exp":%s}
                """.formatted(accountId, role, expiry.getEpochSecond());
        String signed = base64("{\"alg\":\"RS256\"}".getBytes(UTF_8)) + "." + base64(claims.getBytes(UTF_8));
        String pem = Workspace.secret("auth/jwt-private-key");
        var key = new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.replaceAll("-----[A-Z ]+-----", "")));
        try {
            Signature rsa = Signature.getInstance("SHA256withRSA");
            rsa.initSign(KeyFactory.getInstance("RSA").generatePrivate(key));
            rsa.update(signed.getBytes(UTF_8));
            return signed + "." + base64(rsa.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("auth's private key cannot sign a token", e);
        }
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
