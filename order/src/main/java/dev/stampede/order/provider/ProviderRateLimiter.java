package dev.stampede.order.provider;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.contracts.error.ErrorCode;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** Keeps all instances together under the provider's rate limit. {@code take-turn.lua} gives each call a start time, its turn. */
@Component
public class ProviderRateLimiter {
    /** A prepay waits less than other calls do, so that a crowd of new payers cannot block those calls. */
    public static final Duration PREPAY_MAX_WAIT = Duration.ofSeconds(1);

    public static final Duration MAX_WAIT = Duration.ofSeconds(5);

    private static final String KEY = "payments:next-turn";
    private static final LuaScript<Long> SCRIPT = LuaScript.ofNumber("take-turn.lua");

    private final StringRedisTemplate redis;
    private final String microsBetweenTurns;

    ProviderRateLimiter(StringRedisTemplate redis, ProviderSettings settings) {
        this.redis = redis;
        this.microsBetweenTurns = Integer.toString(Math.ceilDiv(1_000_000, settings.rate()));
    }

    /** Returns when it is the caller's turn, or fails at once if the wait would be longer than {@code maxWait}. */
    public void awaitTurn(Duration maxWait) {
        Uninterruptibles.sleepUninterruptibly(takeTurn(maxWait));
    }

    Duration takeTurn(Duration maxWait) {
        long micros = requireNonNull(SCRIPT.run(
                redis, List.of(KEY), microsBetweenTurns, Long.toString(TimeUnit.MICROSECONDS.convert(maxWait))));
        if (micros < 0) {
            throw new ProviderFailure(ProviderFailure.Kind.THROTTLED, ErrorCode.PROVIDER_BUSY.with());
        }
        return Duration.of(micros, ChronoUnit.MICROS);
    }
}
