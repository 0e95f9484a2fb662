package dev.stampede.gateway.seckill;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.redis.LuaScript;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Converts a local deadline to Redis's clock, so that a script can check it even if the hosts' clocks differ. */
@Component
class RedisClock {
    private static final long UNKNOWN = Long.MIN_VALUE;
    private static final LuaScript<Long> NOW = LuaScript.ofNumber("now.lua");

    private final ReactiveStringRedisTemplate redis;

    /** Redis's time minus {@link System#nanoTime}, in milliseconds. */
    private volatile long offset = UNKNOWN;

    RedisClock(ReactiveStringRedisTemplate redis) {
        this.redis = redis;
    }

    /** Redis's time at that moment, or a little earlier, in epoch milliseconds. 0 until Redis has answered once. */
    long at(long nanoTime) {
        long known = offset;
        return known == UNKNOWN ? 0 : TimeUnit.NANOSECONDS.toMillis(nanoTime) + known;
    }

    /**
     * Redis reads its clock between our request and its reply, which gives a lowest and a highest possible offset. The
     * known offset is kept if it lies between them. Otherwise the lowest replaces it.
     */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void read() {
        long asked = TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
        long time = requireNonNull(NOW.run(redis, List.of("rate:{rate}:clock")).block(Duration.ofSeconds(1)));
        long lowest = time - TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
        long known = offset;
        long highest = time + 1 - asked;
        offset = known < lowest || known > highest ? lowest : known;
    }
}
