package dev.stampede.testkit;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * For the few promises that name a time, such as "within a second". A stall of the machine can break one that the code
 * keeps, so a missed deadline earns another try, and no other failure does. The price is that code which is late only
 * now and then passes, with a warning.
 */
public final class Deadlines {

    private static final Logger log = LoggerFactory.getLogger(Deadlines.class);
    private static final int TRIES = 3;
    private static final ScopedValue<List<Missed>> MISSES = ScopedValue.newInstance();

    /** A test, from its set-up on. */
    public interface Trial<X extends Exception> {
        void run() throws X;
    }

    private static final class Missed extends AssertionError {
        Missed(Instant deadline) {
            super("A deadline was missed by " + deadline.until(Instant.now()).toMillis() + " ms");
        }
    }

    private Deadlines() {}

    public static <X extends Exception> void keptBy(Trial<X> trial) throws X {
        for (int turn = 1; ; turn++) {
            var misses = new ArrayList<Missed>();
            try {
                ScopedValue.where(MISSES, misses).call(() -> {
                    trial.run();
                    return misses;
                });
            } catch (Missed missed) {
                misses.add(missed);
            }
            if (misses.isEmpty()) {
                return;
            }
            if (turn == TRIES) {
                throw misses.getFirst();
            }
            log.warn("Trying again", misses.getFirst());
        }
    }

    /** After a miss the trial goes on, so that a slow one has its other checks too. */
    public static void within(Duration promised, Runnable work) {
        List<Missed> misses = MISSES.get();
        Instant deadline = Instant.now().plus(promised);
        work.run();
        if (Instant.now().isAfter(deadline)) {
            misses.add(new Missed(deadline));
        }
    }

    /** Ends a trial whose next checks hold only for what happened before that moment. */
    public static void stillBefore(Instant deadline) {
        if (Instant.now().isAfter(deadline)) {
            throw new Missed(deadline);
        }
    }
}
