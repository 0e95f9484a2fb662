package topics;

import java.time.Duration;
import java.util.List;
import org.springframework.data.redis.core.StringRedisTemplate;

/** The orders whose payment must be asked about, in case the provider's callback is lost. It is a delay queue in a sorted set. */
class PaymentPollingQueue {

    private final StringRedisTemplate redis;
    private final String key;
    private final Duration askAgainAfter;

    PaymentPollingQueue(StringRedisTemplate redis, String key, Duration askAgainAfter) {
        this.redis = redis;
        this.key = key;
        this.askAgainAfter = askAgainAfter;
    }

    /** An order is in the queue once, however often it is added. */
    void add(String orderId, long dueAtMillis) {
        throw new UnsupportedOperationException("write this method of PaymentPollingQueue");
    }

    /** Up to {@code limit} due orders, the oldest first. No other poller gets them until {@code askAgainAfter} has passed. */
    List<String> claim(long nowMillis, int limit) {
        throw new UnsupportedOperationException("write this method of PaymentPollingQueue");
    }

    /** The order is paid or closed, and is never claimed again. */
    void remove(String orderId) {
        throw new UnsupportedOperationException("write this method of PaymentPollingQueue");
    }
}
