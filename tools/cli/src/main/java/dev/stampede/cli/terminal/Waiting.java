package dev.stampede.cli.throwaway;

import dev.stampede.cli.terminal.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** Waits for conditions. */
public final class Waiting {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private Waiting() {}

    /** False if the condition is still false after the timeout. */
    public static boolean eventually(BooleanSupplier condition) throws InterruptedException {
        return eventually(TIMEOUT, condition);
    }

    public static boolean eventually(Duration timeout, BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(timeout);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            Thread.sleep(200);
        }
        return true;
    }

    public static void until(String what, BooleanSupplier condition) throws InterruptedException {
        if (!eventually(condition)) {
            throw new Failure("waited " + TIMEOUT.toSeconds() + " s for " + what);
        }
    }
}
