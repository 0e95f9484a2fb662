package dev.stampede.cli.load;

import dev.stampede.cli.terminal.Failure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --line} adds to a plan.
 *
 * @param bots how many of the buyers are bots: the first ones
 * @param startsInSeconds from the making of the line's sale to its start, or null to go by the race
 */
record LinePlan(Plan plan, int bots, @Nullable Integer startsInSeconds) {
    static final String DEFAULT_BOTS = "0.1";

    // A join writes to Redis, while most of a race is sold-out answers from memory. So the race's time is doubled,
    // for the bots' repeats, and the joins get time of their own, at half the least rate of a warm shop.
    private static final int RACE_TIMES = 2;
    private static final int JOINS_PER_SECOND = 1500;
    private static final int SPARE_SECONDS = 5;

    static LinePlan of(Plan plan, @Nullable String botShare, @Nullable Integer startsInSeconds) {
        if (startsInSeconds != null) {
            Failure.unlessBetween("--starts-in", startsInSeconds, 1, Plan.MAX_SCHEDULE.toSeconds());
        }
        int bots = Shares.among(plan.buyers(), Shares.parse("--bots", botShare == null ? DEFAULT_BOTS : botShare));
        return new LinePlan(plan, bots, startsInSeconds);
    }

    /** A sale's start is fixed when it is made, so the time that the joins will take has to be guessed. */
    Duration startsIn(Duration raceTook) {
        if (startsInSeconds != null) {
            return Duration.ofSeconds(startsInSeconds);
        }
        long enough = raceTook.multipliedBy(RACE_TIMES).toSeconds() + plan.buyers() / JOINS_PER_SECOND + SPARE_SECONDS;
        return Duration.ofSeconds(Math.min(enough, Plan.MAX_SCHEDULE.toSeconds()));
    }
}
