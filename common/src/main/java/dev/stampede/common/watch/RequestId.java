package dev.stampede.common.watch;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What ties a request's log lines together. The gateway makes one unless the caller has. */
public final class RequestId {
    public static final String HEADER = "X-Request-Id";

    /** Its name in a log line's context. */
    public static final String IN_LOGS = "request";

    private static final Predicate<String> PLAIN =
            Pattern.compile("[\\w.:-]{1,64}").asMatchPredicate();

    private RequestId() {}

    /** The header, if it is fit for a log. */
    public static @Nullable String given(@Nullable String header) {
        return header != null && PLAIN.test(header) ? header : null;
    }
}
