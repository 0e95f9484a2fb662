package topics;

import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** The classic token bucket: it holds up to {@code capacity} permits, and gains {@code perSecond} of them each second. */
class TokenBucket {

    private static final RedisScript<Boolean> TAKE =
            RedisScript.of(new ClassPathResource("token-bucket.lua"), Boolean.class);

    private final StringRedisTemplate redis;
    private final int capacity;
    private final int perSecond;

    TokenBucket(StringRedisTemplate redis, int capacity, int perSecond) {
        this.redis = redis;
        this.capacity = capacity;
        this.perSecond = perSecond;
    }

    /** Takes a permit if there is one. A new bucket is full. Its state is under {@code key}, which expires when unused. */
    boolean tryTake(String key, long nowMillis) {
        return redis.execute(
                TAKE, List.of(key), Long.toString(nowMillis), Integer.toString(capacity), Integer.toString(perSecond));
    }
}
