package dev.stampede.cart;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Problem;
import dev.stampede.common.api.WireName;
import dev.stampede.common.cart.CartLine;
import dev.stampede.common.cart.Removal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** The carts in Redis. Calls {@code change.lua} and {@code remove-bought.lua}. */
@Component
class Carts {

    static final int MAX_LINES = 100;
    static final int MAX_QUANTITY = 999;

    private static final RedisScript<String> CHANGE =
            RedisScript.of(new ClassPathResource("scripts/change.lua"), String.class);
    private static final RedisScript<Void> REMOVE_BOUGHT =
            RedisScript.of(new ClassPathResource("scripts/remove-bought.lua"));

    /** What to do with a line's quantity. */
    enum Change implements WireName {
        ADD,
        SET
    }

    private final StringRedisTemplate redis;
    private final String idleSeconds;

    Carts(StringRedisTemplate redis, CartSettings settings) {
        this.redis = redis;
        this.idleSeconds = Long.toString(settings.idleLife().toSeconds());
    }

    List<CartLine> linesOf(long buyerId) {
        return redis.<String, String>opsForHash().entries(key(buyerId)).entrySet().stream()
                .map(line -> new CartLine(Long.parseLong(line.getKey()), Integer.parseInt(line.getValue())))
                .sorted(Comparator.comparingLong(CartLine::productId))
                .toList();
    }

    /** Changes one line. Returns the refusal instead, if the change would exceed a limit. */
    Optional<Problem> change(long buyerId, Change change, CartLine line) {
        String reply = redis.execute(
                CHANGE,
                List.of(key(buyerId), key(buyerId) + ":recent"),
                change.wireName(),
                Long.toString(line.productId()),
                Integer.toString(line.quantity()),
                Ids.newTimeId(),
                Integer.toString(MAX_LINES),
                Integer.toString(MAX_QUANTITY),
                idleSeconds);
        return switch (reply) {
            case "done" -> Optional.empty();
            case "cart_full" -> Optional.of(Problem.of(409, reply, "A cart holds at most " + MAX_LINES + " products."));
            case "too_many_units" ->
                Optional.of(Problem.of(409, reply, "A cart holds at most " + MAX_QUANTITY + " units of one product."));
            case "no_room" ->
                Optional.of(Problem.of(503, "The shop has no room for more in carts just now. Try again later."));
            default -> throw new IllegalStateException("change.lua replied " + reply);
        };
    }

    void remove(long buyerId, long productId) {
        redis.opsForHash().delete(key(buyerId), Long.toString(productId));
    }

    void removeBought(long buyerId, Removal removal) {
        var args = new ArrayList<>(List.of(Long.toString(removal.checkout()), idleSeconds));
        for (CartLine line : removal.lines()) {
            args.add(Long.toString(line.productId()));
            args.add(Integer.toString(line.quantity()));
        }
        redis.execute(REMOVE_BOUGHT, List.of(key(buyerId), key(buyerId) + ":checkout"), args.toArray());
    }

    /** The braces keep one buyer's keys in one cluster slot. */
    private static String key(long buyerId) {
        return "cart:{" + buyerId + "}";
    }
}
