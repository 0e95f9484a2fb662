package dev.stampede.auth.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.Base64;
import org.springframework.security.crypto.keygen.Base64StringKeyGenerator;
import org.springframework.security.crypto.keygen.StringKeyGenerator;

/** The random texts in refresh tokens and in links. Only their hashes are stored. */
public final class Secrets {

    private static final StringKeyGenerator GENERATOR =
            new Base64StringKeyGenerator(Base64.getUrlEncoder().withoutPadding());

    private Secrets() {}

    public static String random() {
        return GENERATOR.generateKey();
    }

    /** A fast hash is enough: a secret is 256 random bits, not something a person chose. */
    public static String hash(String secret) {
        return Hashing.sha256().hashString(secret.strip(), UTF_8).toString();
    }
}
