package dev.stampede.auth.account;

import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Rate limits that hold for all instances of auth. Each use puts off the time at which its key is forgiven (a leaky bucket). */
@Component
public class Throttles {

    /** A key has {@code burst} uses at once, and then one every {@code seconds}. */
    public record Limit(String key, int burst, int seconds) {}

    private final ThrottleMapper rows;

    Throttles(ThrottleMapper rows) {
        this.rows = rows;
    }

    /** 0 if a use is allowed now. */
    int secondsToWait(Limit limit) {
        return Math.max(0, rows.secondsUntilForgiven(limit.key()).orElse(0) - (limit.burst() - 1) * limit.seconds());
    }

    void count(Limit limit) {
        rows.add(limit.key(), limit.seconds());
    }

    /** Counts a use and returns 0, or returns the seconds to wait. Of many calls at once, only the allowed number get 0. */
    @Transactional
    public int tryUsing(Limit limit) {
        rows.add(limit.key(), 0); // This locks the key's row.
        int wait = secondsToWait(limit);
        if (wait == 0) {
            count(limit);
        }
        return wait;
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.MINUTES)
    void purge() {
        rows.deleteForgiven();
    }
}
