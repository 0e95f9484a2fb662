package topics;

import java.time.Duration;
import java.util.List;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** The orders whose payment must be asked about, in case the provider's callback is lost. It is a delay queue in a sorted set. */
class PaymentPollingQueue {

    /** An order's score is when it is due. Claiming moves it into the future and does not remove it, so a crash loses nothing. */
    @SuppressWarnings("rawtypes") // Java has no List<String>.class.
    private static final RedisScript<List> CLAIM = RedisScript.of("""
            local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
            for _, order_id in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], order_id) end
            return due""", List.class);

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
        redis.opsForZSet().add(key, orderId, (double) dueAtMillis);
    }

    /** Up to {@code limit} due orders, the oldest first. No other poller gets them until {@code askAgainAfter} has passed. */
    List<String> claim(long nowMillis, int limit) {
        List<?> due = redis.execute(
                CLAIM,
                List.of(key),
                Long.toString(nowMillis),
                Long.toString(nowMillis + askAgainAfter.toMillis()),
                Integer.toString(limit));
        return due.stream().map(String::valueOf).toList();
    }

    /** The order is paid or closed, and is never claimed again. */
    void remove(String orderId) {
        redis.opsForZSet().remove(key, orderId);
    }
}
