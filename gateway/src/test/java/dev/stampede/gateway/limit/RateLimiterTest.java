package dev.stampede.gateway.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Ids;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RateLimiterTest {

    private static final Limit THREE_THEN_ONE_IN_100_SECONDS = new Limit(0.01, 3);

    private final String bucket = Ids.newTimeId();
    private final RateLimiters limiters = new RateLimiters();

    @AfterEach
    void cleanUp() {
        limiters.close();
        TestRedis.SHARED.start();
    }

    @Test
    void gatewaysShareOneBucket() {
        assertThat(take(limiters.connect(), 2)).containsExactly(true, true);
        assertThat(take(limiters.connect(), 3)).containsExactly(true, false, false);
    }

    @Test
    void aRefusalSaysHowLongToWaitAndCostsNoPermit() {
        var waits = limiters.connect()
                .take(THREE_THEN_ONE_IN_100_SECONDS, Collections.nCopies(5, bucket))
                .block();
        assertThat(waits.stream().map(RateLimiter::retryAfterSeconds)).containsExactly(0L, 0L, 0L, 100L, 100L);
    }

    @Test
    void anEmptyBucketRefills() {
        RateLimiter limiter = limiters.connect();
        var limit = new Limit(5, 1);
        assertThat(limiter.take(limit, List.of(bucket, bucket)).block().getLast())
                .isPositive();
        await().until(() ->
                limiter.take(limit, List.of(bucket)).block().getFirst().isZero());
    }

    @Test
    void withoutRedisTheLimitHoldsLocallyAndAfterwardsIsSharedAgain() {
        RateLimiter limiter = limiters.connect();
        TestRedis.SHARED.kill();

        assertThat(take(limiter, 2)).containsExactly(true, true);
        assertThat(take(limiter, 2)).containsExactly(true, false);

        TestRedis.SHARED.start();
        RateLimiters.awaitRedis(limiter);
    }

    @Test
    void aRedisThatFallsSilentIsLeftOutToo() {
        RateLimiter limiter = limiters.connect();
        TestRedis.SHARED.commands().clientPause(Duration.ofHours(1).toMillis());
        try {
            assertThat(take(limiter, 4)).containsExactly(true, true, true, false);
        } finally {
            TestRedis.SHARED.kill();
        }
    }

    private List<Boolean> take(RateLimiter limiter, int permits) {
        return limiter.take(THREE_THEN_ONE_IN_100_SECONDS, Collections.nCopies(permits, bucket)).block().stream()
                .map(Duration::isZero)
                .toList();
    }
}
