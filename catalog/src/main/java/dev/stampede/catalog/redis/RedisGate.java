package dev.stampede.catalog.redis;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.watch.Meters;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RedissonClient;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** A circuit breaker. After one failure nobody waits for Redis again, until a probe in the background finds it well. */
@Component
public class RedisGate {

    /** Published at the start and after each outage. The gate opens once every listener has returned. */
    public record Opening() {}

    private final OutageLog outages = new OutageLog(RedisGate.class);
    private final StringRedisTemplate redis;
    private final RedissonClient redisson;
    private final ApplicationEventPublisher events;
    private volatile boolean open;

    RedisGate(StringRedisTemplate redis, RedissonClient redisson, ApplicationEventPublisher events) {
        this.redis = redis;
        this.redisson = redisson;
        this.events = events;
        Meters.gauge("without.redis", () -> open ? 0 : 1);
    }

    public boolean isOpen() {
        return open;
    }

    /** Empty if Redis is away, or answered nil. */
    public <T> Optional<T> ask(Supplier<@Nullable T> question) {
        try {
            return open ? Optional.ofNullable(question.get()) : Optional.empty();
        } catch (RuntimeException e) {
            close(e);
            return Optional.empty();
        }
    }

    /** False if Redis is away. The command may then have run or not. */
    public boolean tell(Runnable command) {
        return ask(() -> {
                    command.run();
                    return true;
                })
                .isPresent();
    }

    @Scheduled(fixedDelay = 200)
    public synchronized void probe() {
        try {
            redis.hasKey(RedisKeys.PROBE);
            redisson.getBucket(RedisKeys.PROBE).isExists();
            if (!open) {
                events.publishEvent(new Opening());
                open = true;
            }
        } catch (RuntimeException e) {
            close(e);
        }
    }

    private void close(RuntimeException cause) {
        open = false;
        outages.warn("Going on without Redis", cause);
    }
}
