package dev.stampede.cli.rig;

import dev.stampede.cli.terminal.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** Waits for conditions. */
public final class Waiting {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private Waiting() {}

    /** False if it never held. */
    public static boolean atLength(BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            Thread.sleep(200);
        }
        return true;
    }

    public static void until(String what, BooleanSupplier condition) throws InterruptedException {
        if (!atLength(condition)) {
            throw new Failure("waited " + PATIENCE.toSeconds() + " s for " + what);
        }
    }
}
