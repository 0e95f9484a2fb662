package seckill;

import java.util.List;
import java.util.stream.IntStream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** A sale's stock and winners in Redis. Only this class knows the scripts' arguments and replies. */
@Component
class RedisStock {

    /** How the stock is kept: as a number, or as a list with an element for each unit. */
    enum Mode {
        COUNTER,
        LIST
    }

    private static final RedisScript<String> TAKE_FROM_COUNTER = script("take-from-counter.lua");
    private static final RedisScript<String> TAKE_FROM_LIST = script("take-from-list.lua");

    private final StringRedisTemplate redis;
    private final Mode mode;

    RedisStock(StringRedisTemplate redis, @Value("${seckill.stock}") Mode mode) {
        this.redis = redis;
        this.mode = mode;
    }

    void fill(Sale sale) {
        if (mode == Mode.COUNTER) {
            redis.opsForValue().set(stockKey(sale.id()), Integer.toString(sale.stock()));
        } else {
            List<String> serials = IntStream.rangeClosed(1, sale.stock())
                    .mapToObj(Integer::toString)
                    .toList();
            redis.opsForList().rightPushAll(stockKey(sale.id()), serials);
        }
    }

    /** {@code newOrderId} is used only if this is a new win. */
    PurchaseResult take(long saleId, long buyer, String key, long newOrderId) {
        RedisScript<String> script = mode == Mode.COUNTER ? TAKE_FROM_COUNTER : TAKE_FROM_LIST;
        List<String> keys = List.of(stockKey(saleId), winnersKey(saleId));
        String reply = redis.execute(script, keys, Long.toString(buyer), key, Long.toString(newOrderId));
        return Character.isDigit(reply.charAt(0))
                ? new PurchaseResult.Won(Long.parseLong(reply))
                : PurchaseResult.Refused.valueOf(reply);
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
