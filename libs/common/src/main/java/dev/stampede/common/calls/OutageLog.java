package dev.stampede.common.calls;

import dev.stampede.common.metrics.Meters;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/**
 * A rate-limited log for outages, which fail thousands of calls in the same way. It writes at most one warning in five
 * seconds, and counts every failure in the {@code fallbacks} metric.
 */
public final class OutageLog {

    private static final long QUIET_NANOS = Duration.ofSeconds(5).toNanos();

    private final Logger log;
    private final String part;
    private final AtomicLong lastWarning = new AtomicLong(System.nanoTime() - QUIET_NANOS);

    public OutageLog(Class<?> owner) {
        log = LoggerFactory.getLogger(owner);
        part = owner.getSimpleName();
    }

    public void warn(String what, Throwable cause) {
        Meters.count("fallbacks", "part", part, 1);
        long now = System.nanoTime();
        long last = lastWarning.get();
        if (now - last >= QUIET_NANOS && lastWarning.compareAndSet(last, now)) {
            log.warn(
                    "{}: {}",
                    what,
                    NestedExceptionUtils.getMostSpecificCause(cause).toString());
            log.debug(what, cause);
        }
    }
}
