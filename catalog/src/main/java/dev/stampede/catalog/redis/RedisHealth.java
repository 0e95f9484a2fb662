package dev.stampede.catalog.redis;

import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.watch.Meters;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RedissonClient;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** A circuit breaker. After one failure, calls to Redis are skipped until a background probe succeeds. */
@Component
public class RedisHealth {

    /** Published at start-up and after each outage. Redis counts as up only when every listener has returned. */
    public record Recovering() {}

    private final OutageLog outages = new OutageLog(RedisHealth.class);
    private final IdlePause idle = new IdlePause();
    private final StringRedisTemplate redis;
    private final RedissonClient redisson;
    private final ApplicationEventPublisher events;
    private volatile boolean up;

    RedisHealth(StringRedisTemplate redis, RedissonClient redisson, ApplicationEventPublisher events) {
        this.redis = redis;
        this.redisson = redisson;
        this.events = events;
        Meters.gauge("without.redis", () -> up ? 0 : 1);
    }

    public boolean isUp() {
        return up;
    }

    /** True if no request has used Redis for a few seconds. The jobs that serve requests can then slow down. */
    public boolean isIdle() {
        return idle.isIdle();
    }

    public void pauseIfIdle() {
        idle.pauseIfIdle(Duration.ofMillis(800));
    }

    /** Empty if Redis is down, or answered nil. */
    public <T> Optional<T> tryGet(Supplier<@Nullable T> query) {
        idle.markBusy();
        try {
            return up ? Optional.ofNullable(query.get()) : Optional.empty();
        } catch (RuntimeException e) {
            markDown(e);
            return Optional.empty();
        }
    }

    /** False if Redis is down. The command may then have run or not. */
    public boolean tryRun(Runnable command) {
        return tryGet(() -> {
                    command.run();
                    return true;
                })
                .isPresent();
    }

    @Scheduled(fixedDelay = 200)
    void poll() {
        if (up) {
            pauseIfIdle();
        }
        probe();
    }

    public synchronized void probe() {
        try {
            redis.hasKey(RedisKeys.PROBE);
            redisson.getBucket(RedisKeys.PROBE).isExists();
            if (!up) {
                events.publishEvent(new Recovering());
                up = true;
            }
        } catch (RuntimeException e) {
            markDown(e);
        }
    }

    private void markDown(RuntimeException cause) {
        up = false;
        outages.warn("Going on without Redis", cause);
    }
}
