package dev.stampede.contracts.warmup;

import java.time.Duration;

/**
 * A hidden sale that is played through the real purchase path, so that the JVMs have compiled it before a real crowd
 * comes. Its sales and buyers have ids that no row will ever reach.
 *
 * @param ample a sale that does not run out
 * @param scarce one that does at once
 */
public record WarmUp(long ample, long scarce) {

    public static final long FIRST_ID = 900_000_000_000_000_000L;
    public static final int BUYERS = 1000;

    /** Its sales and tokens last this long. */
    public static final Duration LIFE = Duration.ofSeconds(90);

    public static boolean includes(long saleId) {
        return saleId >= FIRST_ID;
    }
}
