package dev.stampede.catalog.redis;

import dev.stampede.common.calls.CircuitBreaker;
import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.metrics.Meters;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RedissonClient;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** After one failure, calls to Redis are skipped until a background probe succeeds. */
@Component
public class RedisHealth {

    /** Published at start-up and after each outage. Redis counts as up only when every listener has returned. */
    public record Recovering() {}

    private final CircuitBreaker breaker = CircuitBreaker.withProbe(RedisHealth.class);
    private final IdlePause idle = new IdlePause();
    private final StringRedisTemplate redis;
    private final RedissonClient redisson;
    private final ApplicationEventPublisher events;

    RedisHealth(StringRedisTemplate redis, RedissonClient redisson, ApplicationEventPublisher events) {
        this.redis = redis;
        this.redisson = redisson;
        this.events = events;
        Meters.gauge("without.redis", () -> breaker.isOpen() ? 1 : 0);
    }

    public boolean isUp() {
        return !breaker.isOpen();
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
            return isUp() ? Optional.ofNullable(query.get()) : Optional.empty();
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
        if (isUp()) {
            pauseIfIdle();
        }
        probe();
    }

    public synchronized void probe() {
        try {
            redis.hasKey(RedisKeys.PROBE);
            redisson.getBucket(RedisKeys.PROBE).isExists();
            if (!isUp()) {
                events.publishEvent(new Recovering());
                breaker.close();
            }
        } catch (RuntimeException e) {
            markDown(e);
        }
    }

    private void markDown(RuntimeException cause) {
        breaker.open("Going on without Redis", cause);
    }
}
