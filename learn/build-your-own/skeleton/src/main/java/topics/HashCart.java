package topics;

import java.util.Map;
import org.springframework.data.redis.core.StringRedisTemplate;

/** A cart is one Redis hash: each field is a product's id, and its value is the quantity. */
class HashCart {

    private final StringRedisTemplate redis;

    HashCart(StringRedisTemplate redis) {
        this.redis = redis;
    }

    /** Changes a line by {@code change}, which may be negative, and returns its quantity. A line at 0 is removed. A cart that is left alone expires. */
    long add(String key, long productId, int change) {
        throw new UnsupportedOperationException("write this method of HashCart");
    }

    /** The quantities, by product. */
    Map<Long, Integer> lines(String key) {
        throw new UnsupportedOperationException("write this method of HashCart");
    }
}
