package topics;

import org.springframework.data.redis.core.StringRedisTemplate;

/** The classic token bucket: it holds up to {@code capacity} permits, and gains {@code perSecond} of them each second. */
class TokenBucket {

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
        throw new UnsupportedOperationException("write this method of TokenBucket");
    }
}
