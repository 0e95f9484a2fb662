package dev.stampede.common.api;

import com.google.common.base.CharMatcher;
import dev.stampede.contracts.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/** The header that makes a request safe to repeat. */
public final class IdempotencyKey {

    public static final String HEADER = "Idempotency-Key";

    private static final int MAX_LENGTH = 128;
    private static final CharMatcher PRINTABLE_ASCII = CharMatcher.inRange(' ', '~');

    private IdempotencyKey() {}

    public static boolean isValid(String key) {
        return !key.isEmpty() && key.length() <= MAX_LENGTH && PRINTABLE_ASCII.matchesAllOf(key);
    }

    /** The caller's key, or null if they sent none. A malformed one ends the request as a 400. */
    public static @Nullable String checked(@Nullable String header) {
        if (header == null || header.isBlank()) {
            return null;
        }
        if (!isValid(header)) {
            throw ErrorCode.BAD_IDEMPOTENCY_KEY.exception();
        }
        return header;
    }
}
