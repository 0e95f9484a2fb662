package dev.stampede.contracts.tracing;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.RateLimiter;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the purchases that are traced: every one of a quiet shop, and ten a second of a crowd. The gateway chooses, and
 * marks the purchase's request id, which travels through the script and the stream already.
 */
public final class Sampling {
    /** No caller's request id can begin with it. */
    private static final String MARK = "~";

    private static final int PER_SECOND = 10;

    private final RateLimiter rate = RateLimiter.create(PER_SECOND);

    public boolean choosesNext() {
        return rate.tryAcquire();
    }

    public static String marked(@Nullable String requestId) {
        return MARK + requireNonNullElse(requestId, "");
    }

    public static boolean isMarked(@Nullable String requestId) {
        return requestId != null && requestId.startsWith(MARK);
    }

    public static @Nullable String unmarked(@Nullable String requestId) {
        return (requestId != null && requestId.startsWith(MARK)) ? requestId.substring(MARK.length()) : requestId;
    }
}
