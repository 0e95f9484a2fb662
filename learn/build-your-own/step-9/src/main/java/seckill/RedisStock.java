package seckill;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** A sale's stock and winners in Redis. Only this class knows the scripts' arguments and replies. */
@Component
class RedisStock {

    private static final RedisScript<String> TAKE_FROM_COUNTER = script("take-from-counter.lua");
    private static final RedisScript<String> GIVE_BACK = script("give-back.lua");

    private final StringRedisTemplate redis;

    RedisStock(StringRedisTemplate redis) {
        this.redis = redis;
    }

    void fill(Sale sale) {
        redis.opsForValue().set(stockKey(sale.id()), Integer.toString(sale.stock()));
    }

    /** {@code newOrderId} is used only if this is a new win. */
    PurchaseResult take(long saleId, long buyer, String key, long newOrderId) {
        List<String> keys = List.of(stockKey(saleId), winnersKey(saleId), OrderQueue.STREAM);
        String reply = redis.execute(
                TAKE_FROM_COUNTER, keys, Long.toString(buyer), key, Long.toString(newOrderId), Long.toString(saleId));
        return Character.isDigit(reply.charAt(0))
                ? new PurchaseResult.Won(Long.parseLong(reply))
                : PurchaseResult.Refused.valueOf(reply);
    }

    /** Null if that buyer has not won. */
    @Nullable
    Long orderOf(long saleId, long buyer) {
        String win = redis.<String, String>opsForHash().get(winnersKey(saleId), Long.toString(buyer));
        return win == null ? null : Long.valueOf(win.substring(0, win.indexOf(':')));
    }

    /** Is idempotent: an order's unit comes back once, however often this is called. */
    void giveBack(Order order) {
        List<String> keys = List.of(stockKey(order.saleId()), "sale:" + order.saleId() + ":returned");
        redis.execute(GIVE_BACK, keys, Long.toString(order.id()));
    }

    private static String stockKey(long saleId) {
        return "sale:" + saleId + ":stock";
    }

    private static String winnersKey(long saleId) {
        return "sale:" + saleId + ":winners";
    }

    private static RedisScript<String> script(String file) {
        return RedisScript.of(new ClassPathResource(file), String.class);
    }
}
