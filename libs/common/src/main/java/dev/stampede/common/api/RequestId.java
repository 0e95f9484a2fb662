package dev.stampede.common.api;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The correlation id in all log lines of one request. The gateway makes one unless the caller has sent one. */
public final class RequestId {
    public static final String HEADER = "X-Request-Id";

    /** The id's key in the logging context (MDC). */
    public static final String IN_LOGS = "request";

    private static final Predicate<String> PLAIN =
            Pattern.compile("[\\w.:-]{1,64}").asMatchPredicate();

    private RequestId() {}

    /** The caller's id, or null if it is missing or not safe to write in a log. */
    public static @Nullable String given(@Nullable String header) {
        return header != null && PLAIN.test(header) ? header : null;
    }

    /** The caller's id if it is safe, or else a new one. */
    public static String givenOrNew(@Nullable String header) {
        String given = given(header);
        return given == null ? Ids.newTimeId() : given;
    }
}
