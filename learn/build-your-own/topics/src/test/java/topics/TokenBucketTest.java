package topics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TokenBucketTest extends OnRedis {

    private final TokenBucket bucket = new TokenBucket(redis, 10, 2);

    @Test
    void aCrowdGetsExactlyTheCapacity() {
        assertThat(takenAt(1000)).isEqualTo(10);
    }

    @Test
    void permitsComeBackAtTheRateAndNeverPassTheCapacity() {
        assertThat(Stream.of(1000, 1499, 1500, 3000, 60_000).map(this::takenAt)).containsExactly(10L, 0L, 1L, 3L, 10L);
    }

    @Test
    void aPartOfAPermitIsKept() {
        assertThat(Stream.of(1000, 1750, 2000).map(this::takenAt)).containsExactly(10L, 1L, 1L);
    }

    @Test
    void eachKeyHasItsOwnBucketWhichExpires() {
        assertThat(takenAt(1000)).isEqualTo(10);
        assertThat(bucket.tryTake(key + ":other", 1000)).isTrue();
        assertThat(redis.getExpire(key)).as("the seconds until the key expires").isPositive();
    }

    private long takenAt(int millis) {
        return atOnce(100, _ -> bucket.tryTake(key, millis)).stream()
                .filter(taken -> taken)
                .count();
    }
}
