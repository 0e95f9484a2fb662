package dev.stampede.auth.account;

import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.error.ErrorCode;
import java.text.Normalizer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Hashes passwords with Argon2id. Unlike bcrypt, which stops at 72 bytes, it reads all of a long one. */
@Component
public class Passwords {

    static final int MIN_LENGTH = 8;
    public static final int MAX_LENGTH = 1024;

    /** A hash takes 19 MiB and a core, so a crowd of logins must queue. */
    private final BlockingQueue<Argon2> hashers =
            new ArrayBlockingQueue<>(2, true, List.of(new Argon2(), new Argon2()));

    private final Duration maxWait;

    Passwords(Timeouts timeouts) {
        maxWait = timeouts.request().dividedBy(2);
    }

    String hash(String password) {
        return withHasher(argon2 -> argon2.encode(normalized(password)));
    }

    boolean matches(String password, @Nullable String hash) {
        if (hash == null) {
            var _ = hash(password); // Take as long as a real check, so that timing does not reveal which names exist.
            return false;
        }
        return withHasher(argon2 -> argon2.matches(normalized(password), hash));
    }

    /** Unicode has several encodings of a letter such as é, and keyboards differ in which they send. */
    private static String normalized(String password) {
        return Normalizer.normalize(password, Normalizer.Form.NFKC);
    }

    private <T> T withHasher(Function<Argon2, T> work) {
        Argon2 hasher = null;
        try {
            hasher = hashers.poll(maxWait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        if (hasher == null) {
            throw ErrorCode.TOO_MANY_SIGN_INS.exception();
        }
        try {
            return work.apply(hasher);
        } finally {
            hashers.add(hasher);
        }
    }
}
