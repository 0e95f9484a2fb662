package dev.stampede.gateway.seckill;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Redis's time, as seen from here, so that a deadline means the same there whatever this host's clock says. */
@Component
class RedisClock {
    private static final long UNKNOWN = Long.MIN_VALUE;
    private static final RedisScript<Long> NOW = RedisScript.of(
            "local time = redis.call('TIME') return time[1] * 1000 + math.floor(time[2] / 1000)", Long.class);

    private final ReactiveStringRedisTemplate redis;

    /** Redis's milliseconds less ours. */
    private volatile long offset = UNKNOWN;

    RedisClock(ReactiveStringRedisTemplate redis) {
        this.redis = redis;
    }

    /** In epoch milliseconds, and never too late. 0 until Redis has answered once. */
    long at(long nanoTime) {
        long known = offset;
        return known == UNKNOWN ? 0 : TimeUnit.NANOSECONDS.toMillis(nanoTime) + known;
    }

    /** Redis read its clock between our question and its answer. An offset that still fits that stays. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void read() {
        long asked = TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
        long time =
                requireNonNull(redis.execute(NOW, List.of("rate:{rate}:clock")).blockLast(Duration.ofSeconds(1)));
        long least = time - TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
        long known = offset;
        offset = known < least || known > time + 1 - asked ? least : known;
    }
}
