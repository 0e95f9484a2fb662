package dev.stampede.seckill.admission;

import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.error.ErrorCode;
import io.lettuce.core.ExpireArgs;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Lets each account try a few invitation codes a minute, in all sales and on all instances together. */
@Component
class GuessLimiter {

    private static final int MAX_TRIES = 10;
    private static final Duration WINDOW = Duration.ofMinutes(1);

    private final Masters redis;

    GuessLimiter(Masters redis) {
        this.redis = redis;
    }

    /** Ends the request as a 429 if the account has no try left. */
    void takeTry(long buyerId) {
        String key = "sale:{guesses}:" + buyerId;
        long secondsToWait = redis.using(key, master -> {
            long tries = master.commands().incr(key);
            master.commands().expire(key, WINDOW, ExpireArgs.Builder.nx());
            return tries <= MAX_TRIES ? 0 : Math.max(master.commands().ttl(key), 1);
        });
        if (secondsToWait > 0) {
            throw ErrorCode.TOO_MANY_GUESSES.problem().asException((int) secondsToWait);
        }
    }
}
