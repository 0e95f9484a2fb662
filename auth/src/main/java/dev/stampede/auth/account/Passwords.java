package dev.stampede.auth.account;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.error.ErrorCode;
import java.text.Normalizer;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;
import org.springframework.stereotype.Component;

/** Hashes passwords with Argon2id. Unlike bcrypt, which stops at 72 bytes, it reads all of a long one. */
@Component
class Passwords {

    static final int MIN_LENGTH = 8;
    static final int MAX_LENGTH = 1024;

    private final Argon2PasswordEncoder argon2 = new Argon2PasswordEncoder(16, 32, 1, 19 * 1024, 2);

    /** A hash takes 19 MiB and a core, so a crowd of logins must queue. */
    private final Semaphore slots = new Semaphore(2, true);

    private final Duration maxWait;

    Passwords(Timeouts timeouts) {
        maxWait = timeouts.request().dividedBy(2);
    }

    String hash(String password) {
        return withSlot(() -> requireNonNull(argon2.encode(normalized(password))));
    }

    boolean matches(String password, @Nullable String hash) {
        if (hash == null) {
            var _ = hash(password); // Take as long as a real check, so that timing does not reveal which names exist.
            return false;
        }
        return withSlot(() -> argon2.matches(normalized(password), hash));
    }

    /** Unicode has several encodings of a letter such as é, and keyboards differ in which they send. */
    private static String normalized(String password) {
        return Normalizer.normalize(password, Normalizer.Form.NFKC);
    }

    private <T> T withSlot(Supplier<T> work) {
        if (!Uninterruptibles.tryAcquireUninterruptibly(slots, maxWait)) {
            throw ErrorCode.TOO_MANY_SIGN_INS.exception();
        }
        try {
            return work.get();
        } finally {
            slots.release();
        }
    }
}
