package dev.stampede.common.api;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The header that makes a request safe to repeat. */
public final class IdempotencyKey {

    public static final String HEADER = "Idempotency-Key";

    private static final Predicate<String> VALID =
            Pattern.compile("[ -~]{1,128}").asMatchPredicate();

    private IdempotencyKey() {}

    public static boolean isValid(String key) {
        return VALID.test(key);
    }

    /** The caller's key, or null if they sent none. A malformed one ends the request as a 400. */
    public static @Nullable String checked(@Nullable String header) {
        if (header == null || header.isBlank()) {
            return null;
        }
        if (!isValid(header)) {
            throw Problem.of(400, HEADER + " must be 1 to 128 printable ASCII characters.")
                    .asException();
        }
        return header;
    }
}
