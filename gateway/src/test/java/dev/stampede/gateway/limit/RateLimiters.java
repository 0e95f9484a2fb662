package dev.stampede.gateway.limit;

import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Ids;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;

/** The rate limiters of several gateways, on one Redis. */
final class RateLimiters implements AutoCloseable {
    private final List<LettuceConnectionFactory> connections = new ArrayList<>();

    RateLimiter connect() {
        return connect(List.of("{rate}"));
    }

    RateLimiter connect(List<String> hashTags) {
        var server = new RedisStandaloneConfiguration("127.0.0.1", TestRedis.SHARED.port());
        server.setPassword(TestRedis.SHARED.password());
        connections.add(new LettuceConnectionFactory(server));
        connections.getLast().start();
        var limiter = new RateLimiter(
                new ReactiveStringRedisTemplate(connections.getLast()),
                new Limits(null, null, null, null, Duration.ofSeconds(3)),
                hashTags);
        awaitRedis(limiter);
        return limiter;
    }

    static void awaitRedis(RateLimiter limiter) {
        await().until(() -> {
            limiter.probe();
            String name = Ids.newTimeId();
            limiter.take(new Limit(0.01, 1), List.of(name)).block();
            return !TestRedis.SHARED.commands().keys("rate:*:" + name).isEmpty();
        });
    }

    @Override
    public void close() {
        connections.forEach(LettuceConnectionFactory::destroy);
    }
}
