package dev.stampede.auth.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator.BlockPool;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator.FixedBlockPool;
import org.bouncycastle.crypto.params.Argon2Parameters;

/**
 * Bouncy Castle's Argon2id at OWASP's minimum cost, for one thread at a time. It keeps its 19 MiB from one hash to the next.
 * Spring's {@code Argon2PasswordEncoder} gives the same text, but makes that memory anew, and collecting it takes as long as the hash.
 */
final class Argon2 {

    private static final int MEMORY_KIB = 19 * 1024;
    private static final int ITERATIONS = 2;
    private static final int SALT_BYTES = 16;
    private static final int HASH_BYTES = 32;

    /** The salt and the hash follow, in Base64, with a $ between them. */
    private static final String PREFIX = "$argon2id$v=19$m=" + MEMORY_KIB + ",t=" + ITERATIONS + ",p=1$";

    private static final Base64.Encoder BASE64 = Base64.getEncoder().withoutPadding();
    private static final SecureRandom RANDOM = new SecureRandom();

    private final BlockPool memory = new FixedBlockPool(MEMORY_KIB);

    String encode(String password) {
        byte[] salt = new byte[SALT_BYTES];
        RANDOM.nextBytes(salt);
        return encode(password, salt);
    }

    boolean matches(String password, String encoded) {
        byte[] salt = Base64.getDecoder().decode(encoded.substring(PREFIX.length(), encoded.lastIndexOf('$')));
        // Unlike equals, this takes the same time wherever the two differ.
        return MessageDigest.isEqual(encode(password, salt).getBytes(UTF_8), encoded.getBytes(UTF_8));
    }

    private String encode(String password, byte[] salt) {
        var generator = new Argon2BytesGenerator();
        generator.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withMemoryAsKB(MEMORY_KIB)
                .withIterations(ITERATIONS)
                .withParallelism(1)
                .withSalt(salt)
                .withBlockPool(memory)
                .build());
        byte[] hash = new byte[HASH_BYTES];
        generator.generateBytes(password.toCharArray(), hash);
        return PREFIX + BASE64.encodeToString(salt) + "$" + BASE64.encodeToString(hash);
    }
}
