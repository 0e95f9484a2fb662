package dev.stampede.testkit;

import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * For the few promises that name a time, such as "within a second". A machine that stalls can break one that the code
 * keeps, but cannot keep one that the code breaks. So a missed deadline earns another try, and no other failure does.
 */
public final class Deadlines {

    private static final Logger log = LoggerFactory.getLogger(Deadlines.class);
    private static final int TRIES = 3;

    private static final class Missed extends AssertionError {
        Missed(Duration late) {
            super("A deadline was missed by " + late.toMillis() + " ms");
        }
    }

    private Deadlines() {}

    /** The trial is a test from its set-up on. */
    public static void keptBy(Runnable trial) {
        for (int turn = 1; ; turn++) {
            try {
                trial.run();
                return;
            } catch (Missed missed) {
                if (turn == TRIES) {
                    throw missed;
                }
                log.warn("Trying again", missed);
            }
        }
    }

    public static void within(Duration promised, Runnable work) {
        Instant deadline = Instant.now().plus(promised);
        work.run();
        stillBefore(deadline);
    }

    public static void stillBefore(Instant deadline) {
        Duration late = deadline.until(Instant.now());
        if (late.isPositive()) {
            throw new Missed(late);
        }
    }
}
