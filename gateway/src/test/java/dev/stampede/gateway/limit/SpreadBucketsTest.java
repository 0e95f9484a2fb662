package dev.stampede.gateway.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpreadBucketsTest {

    @Test
    void bucketsUnderSeveralHashTagsEachGetTheirOwnAnswer() {
        try (var limiters = new RateLimiters()) {
            RateLimiter limiter = limiters.connect(List.of("{p0}", "{p1}", "{p2}"));
            var limit = new Limit(0.01, 1);
            limiter.take(limit, List.of("spread-b")).block();

            List<Duration> waits = limiter.take(limit, List.of("spread-a", "spread-b", "spread-c", "spread-a"))
                    .block();

            assertThat(waits).map(Duration::isZero).containsExactly(true, false, true, false);
            assertThat(TestRedis.SHARED.commands().keys("rate:*:spread-*"))
                    .map(key -> key.substring(5, 9))
                    .containsExactlyInAnyOrder("{p0}", "{p1}", "{p2}");
        }
    }
}
