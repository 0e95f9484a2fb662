package topics;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** A cart is one Redis hash: each field is a product's id, and its value is the quantity. */
class HashCart {

    private static final Duration KEPT_FOR = Duration.ofDays(30);

    /** As three commands, one tab could delete the line that another has just raised. */
    private static final RedisScript<Long> ADD = RedisScript.of("""
            local quantity = redis.call('HINCRBY', KEYS[1], ARGV[1], ARGV[2])
            if quantity < 1 then redis.call('HDEL', KEYS[1], ARGV[1]) end
            redis.call('EXPIRE', KEYS[1], ARGV[3])
            return math.max(quantity, 0)""", Long.class);

    private final StringRedisTemplate redis;

    HashCart(StringRedisTemplate redis) {
        this.redis = redis;
    }

    /** Changes a line by {@code change}, which may be negative, and returns its quantity. A line at 0 is removed. A cart that is left alone expires. */
    long add(String key, long productId, int change) {
        return redis.execute(
                ADD,
                List.of(key),
                Long.toString(productId),
                Integer.toString(change),
                Long.toString(KEPT_FOR.toSeconds()));
    }

    /** The quantities, by product. */
    Map<Long, Integer> lines(String key) {
        var lines = new HashMap<Long, Integer>();
        redis.<String, String>opsForHash()
                .entries(key)
                .forEach((productId, quantity) -> lines.put(Long.valueOf(productId), Integer.valueOf(quantity)));
        return lines;
    }
}
