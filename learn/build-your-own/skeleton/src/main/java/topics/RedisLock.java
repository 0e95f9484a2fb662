package topics;

import java.time.Duration;
import java.util.Optional;
import org.springframework.data.redis.core.StringRedisTemplate;

/** A lock that all instances of a service share. */
class RedisLock {

    private final StringRedisTemplate redis;

    RedisLock(StringRedisTemplate redis) {
        this.redis = redis;
    }

    /** Empty if the lock is taken. Else a value that only this holder knows. The lock frees itself after {@code lease}. */
    Optional<String> tryLock(String key, Duration lease) {
        throw new UnsupportedOperationException("write this method of RedisLock");
    }

    /** False if this holder's lease has run out. The lock of a later holder stays. */
    boolean unlock(String key, String holder) {
        throw new UnsupportedOperationException("write this method of RedisLock");
    }
}
