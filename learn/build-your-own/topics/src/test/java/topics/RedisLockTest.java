package topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RedisLockTest extends OnRedis {

    private static final Duration LONG = Duration.ofMinutes(1);

    private final RedisLock lock = new RedisLock(redis);

    @Test
    void oneOfACrowdGetsItAndTheNextAfterTheUnlock() {
        List<String> holders = atOnce(200, _ -> lock.tryLock(key, LONG)).stream()
                .flatMap(Optional::stream)
                .toList();

        assertThat(holders).hasSize(1);
        assertThat(lock.unlock(key, holders.getFirst())).isTrue();
        assertThat(lock.tryLock(key, LONG)).isPresent();
    }

    @Test
    void aHolderWhoseLeaseRanOutCannotFreeTheNextOnesLock() {
        String slow = lock.tryLock(key, Duration.ofMillis(50)).orElseThrow();
        await("the end of the lease")
                .pollInSameThread()
                .until(() -> lock.tryLock(key, LONG).isPresent());

        assertThat(lock.unlock(key, slow)).isFalse();
        assertThat(lock.tryLock(key, LONG)).isEmpty();
    }
}
