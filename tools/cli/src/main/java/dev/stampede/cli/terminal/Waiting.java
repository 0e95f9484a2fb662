package dev.stampede.cli.terminal;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Waits for a time or for a condition. */
public final class Waiting {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    // Some conditions ask for an audit, which scans a sale's orders. Asking more often would slow the shop.
    private static final int POLL_MILLIS = 200;

    private Waiting() {}

    public static void pause(long millis) {
        try {
            Thread.sleep(Math.max(0, millis));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted");
        }
    }

    /** False if the condition is still false after the timeout. */
    public static boolean eventually(BooleanSupplier condition) {
        return eventually(TIMEOUT, condition);
    }

    public static boolean eventually(Duration timeout, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(timeout);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            pause(POLL_MILLIS);
        }
        return true;
    }

    public static void until(String what, BooleanSupplier condition) {
        Failure.when(!eventually(condition), "waited " + TIMEOUT.toSeconds() + " s for " + what);
    }

    /** Waits for a latch, at most that long. */
    public static boolean opens(CountDownLatch latch, Duration patience) {
        try {
            return latch.await(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted");
        }
    }
}
