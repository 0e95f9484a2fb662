package dev.stampede.gateway.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Ids;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;

class RateLimiterTest {

    private static final Limit THREE_THEN_ONE_IN_100_SECONDS = new Limit(0.01, 3);

    private final String bucket = Ids.newTimeId();
    private final List<LettuceConnectionFactory> connections = new ArrayList<>();

    @AfterEach
    void cleanUp() {
        connections.forEach(LettuceConnectionFactory::destroy);
        TestRedis.SHARED.start();
    }

    @Test
    void gatewaysShareOneBucket() {
        assertThat(take(gateway(), 2)).containsExactly(true, true);
        assertThat(take(gateway(), 3)).containsExactly(true, false, false);
    }

    @Test
    void aRefusalSaysHowLongToWaitAndCostsNoToken() {
        var waits = gateway()
                .take(THREE_THEN_ONE_IN_100_SECONDS, Collections.nCopies(5, bucket))
                .block();
        assertThat(waits.stream().map(RateLimiter::retryAfterSeconds)).containsExactly(0L, 0L, 0L, 100L, 100L);
    }

    @Test
    void anEmptyBucketRefills() {
        RateLimiter limiter = gateway();
        var limit = new Limit(5, 1);
        assertThat(limiter.take(limit, List.of(bucket, bucket)).block().getLast())
                .isPositive();
        await().until(() ->
                limiter.take(limit, List.of(bucket)).block().getFirst().isZero());
    }

    @Test
    void withoutRedisTheLimitHoldsLocallyAndAfterwardsIsSharedAgain() {
        RateLimiter limiter = gateway();
        TestRedis.SHARED.kill();

        assertThat(take(limiter, 2)).containsExactly(true, true);
        assertThat(take(limiter, 2)).containsExactly(true, false);

        TestRedis.SHARED.start();
        awaitRedis(limiter);
    }

    @Test
    void aRedisThatFallsSilentIsLeftOutToo() {
        RateLimiter limiter = gateway();
        TestRedis.SHARED.commands().clientPause(Duration.ofHours(1).toMillis());
        try {
            assertThat(take(limiter, 4)).containsExactly(true, true, true, false);
        } finally {
            TestRedis.SHARED.kill();
        }
    }

    private List<Boolean> take(RateLimiter limiter, int tokens) {
        return limiter.take(THREE_THEN_ONE_IN_100_SECONDS, Collections.nCopies(tokens, bucket)).block().stream()
                .map(Duration::isZero)
                .toList();
    }

    private RateLimiter gateway() {
        var server = new RedisStandaloneConfiguration("127.0.0.1", TestRedis.SHARED.port());
        server.setPassword(TestRedis.SHARED.password());
        connections.add(new LettuceConnectionFactory(server));
        connections.getLast().start();
        var limiter = new RateLimiter(
                new ReactiveStringRedisTemplate(connections.getLast()),
                new Limits(null, null, null, null, Duration.ofSeconds(3)));
        awaitRedis(limiter);
        return limiter;
    }

    private static void awaitRedis(RateLimiter limiter) {
        await().until(() -> {
            limiter.probe();
            String name = Ids.newTimeId();
            limiter.take(THREE_THEN_ONE_IN_100_SECONDS, List.of(name)).block();
            return TestRedis.SHARED.commands().exists("rate:{rate}:" + name) == 1;
        });
    }
}
