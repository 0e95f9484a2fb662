package dev.stampede.common.calls;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Slows down a job that polls, while the job has nothing to do. The job calls {@link #pauseIfIdle} before each round.
 * Whoever gives it work calls {@link #markBusy}, and it then runs at its full rate for a few seconds.
 */
public final class IdlePause {

    private static final Duration STAY_BUSY = Duration.ofSeconds(3);

    private volatile long busyUntilNanos = System.nanoTime();

    /** Also ends a pause that has begun. */
    public void markBusy() {
        boolean wasIdle = isIdle();
        busyUntilNanos = System.nanoTime() + STAY_BUSY.toNanos();
        if (wasIdle) {
            synchronized (this) {
                notifyAll();
            }
        }
    }

    public boolean isIdle() {
        return System.nanoTime() - busyUntilNanos >= 0;
    }

    /** Keep the pause to about a second, because a service that is stopping waits for its jobs. */
    public synchronized void pauseIfIdle(Duration pause) {
        long end = System.nanoTime() + pause.toNanos();
        try {
            while (isIdle() && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
