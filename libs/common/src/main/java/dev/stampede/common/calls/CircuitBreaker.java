package dev.stampede.common.calls;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * After a failure the breaker is open: callers skip the server and use their fallback, so that they do not queue up
 * behind a dead one. It closes again after a pause, or when its owner has reached the server.
 */
public final class CircuitBreaker {
    private final OutageLog outages;
    private final @Nullable Duration pause;
    private volatile Instant openUntil;

    private CircuitBreaker(Class<?> owner, @Nullable Duration pause, Instant openUntil) {
        this.outages = new OutageLog(owner);
        this.pause = pause;
        this.openUntil = openUntil;
    }

    /** Starts closed. After each pause, the callers try the server again. */
    public static CircuitBreaker withPause(Class<?> owner, Duration pause) {
        return new CircuitBreaker(owner, pause, Instant.MIN);
    }

    /** Starts open. The owner tries the server in the background, and calls {@link #close} when it answers. */
    public static CircuitBreaker withProbe(Class<?> owner) {
        return new CircuitBreaker(owner, null, Instant.MAX);
    }

    public boolean isOpen() {
        return Instant.now().isBefore(openUntil);
    }

    /** {@code fallback} says for the log what happens meanwhile. */
    public void open(String fallback, Throwable cause) {
        openUntil = pause == null ? Instant.MAX : Instant.now().plus(pause);
        outages.warn(fallback, cause);
    }

    public void close() {
        openUntil = Instant.MIN;
    }
}
