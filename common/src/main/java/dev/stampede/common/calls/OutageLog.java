package dev.stampede.common.calls;

import dev.stampede.common.watch.Meters;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** Warns at most once in five seconds. An outage fails thousands of calls, and one line says it as well. Each is counted. */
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
