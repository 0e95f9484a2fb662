package dev.stampede.cart;

import dev.stampede.common.api.Problem;
import dev.stampede.common.cart.CartLine;
import dev.stampede.common.cart.Removal;
import dev.stampede.common.purchase.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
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

    /** By product id, the price when the line was added. A line of the first release has none. */
    Map<Long, Long> addedPricesOf(long buyerId) {
        return redis.<String, String>opsForHash().entries(pricesKey(buyerId)).entrySet().stream()
                .collect(Collectors.toMap(line -> Long.valueOf(line.getKey()), line -> Long.valueOf(line.getValue())));
    }

    /** Changes one line, or returns why it was refused. */
    Optional<Problem> change(long buyerId, CartChange change, long priceCents) {
        String reply = redis.execute(
                CHANGE,
                List.of(key(buyerId), pricesKey(buyerId), key(buyerId) + ":changes"),
                change.kind().wireName(),
                Long.toString(change.productId()),
                Integer.toString(change.quantity()),
                change.id(),
                Long.toString(priceCents),
                Objects.toString(change.was(), ""),
                Integer.toString(MAX_LINES),
                Integer.toString(MAX_QUANTITY),
                idleSeconds);
        return switch (reply) {
            case "done" -> Optional.empty();
            case "key_reused" -> Optional.of(Refusal.KEY_REUSED.problem());
            case "cart_changed" ->
                Optional.of(Problem.of(409, reply, "The line no longer has the quantity that you saw."));
            case "cart_full" -> Optional.of(Problem.of(409, reply, "A cart holds at most " + MAX_LINES + " products."));
            case "too_many_units" ->
                Optional.of(Problem.of(409, reply, "A cart holds at most " + MAX_QUANTITY + " units of one product."));
            case "no_room" ->
                Optional.of(Problem.of(503, "The shop has no room for more in carts just now. Try again later."));
            default -> throw new IllegalStateException("change.lua replied " + reply);
        };
    }

    void remove(long buyerId, long productId) {
        var _ = change(buyerId, CartChange.set(productId, 0, null), /* priceCents= */ 0);
    }

    void removeBought(long buyerId, Removal removal) {
        var args = new ArrayList<>(List.of(Long.toString(removal.checkout()), idleSeconds));
        for (CartLine line : removal.lines()) {
            args.add(Long.toString(line.productId()));
            args.add(Integer.toString(line.quantity()));
        }
        redis.execute(
                REMOVE_BOUGHT, List.of(key(buyerId), key(buyerId) + ":checkout", pricesKey(buyerId)), args.toArray());
    }

    /** The braces keep one buyer's keys in one cluster slot. */
    private static String key(long buyerId) {
        return "cart:{" + buyerId + "}";
    }

    private static String pricesKey(long buyerId) {
        return key(buyerId) + ":prices";
    }
}
