package topics;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** A lock that all instances of a service share. */
class RedisLock {

    private static final RedisScript<Boolean> UNLOCK =
            RedisScript.of(new ClassPathResource("unlock.lua"), Boolean.class);

    private final StringRedisTemplate redis;

    RedisLock(StringRedisTemplate redis) {
        this.redis = redis;
    }

    /** Empty if the lock is taken. Else a value that only this holder knows. The lock frees itself after {@code lease}. */
    Optional<String> tryLock(String key, Duration lease) {
        String holder = UUID.randomUUID().toString();
        // One command, SET NX PX. With a second one for the expiry, a crash in between would lock the key for ever.
        return redis.opsForValue().setIfAbsent(key, holder, lease) ? Optional.of(holder) : Optional.empty();
    }

    /** False if this holder's lease has run out. The lock of a later holder stays. */
    boolean unlock(String key, String holder) {
        return redis.execute(UNLOCK, List.of(key), holder);
    }
}
