package dev.stampede.cart;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.redis.LuaScript;
import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.cart.Removal;
import dev.stampede.contracts.error.ErrorCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** The carts in Redis. Calls {@code change.lua} and {@code remove-bought.lua}. */
@Component
class Carts {

    static final int MAX_LINES = 100;
    static final int MAX_QUANTITY = 999;

    private static final LuaScript<String> CHANGE = LuaScript.of("change.lua");
    private static final LuaScript<String> REMOVE_BOUGHT = LuaScript.of("remove-bought.lua");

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

    /** Changes one line, or ends the request with the reason why it cannot. */
    void change(long buyerId, CartChange change, long priceCents) {
        String reply = requireNonNull(CHANGE.run(
                redis,
                List.of(key(buyerId), pricesKey(buyerId), key(buyerId) + ":changes"),
                change.kind().wireName(),
                change.productId(),
                change.quantity(),
                change.id(),
                priceCents,
                Objects.toString(change.was(), ""),
                MAX_LINES,
                MAX_QUANTITY,
                idleSeconds));
        switch (reply) {
            case "done" -> {}
            case "key_reused" -> throw ErrorCode.KEY_REUSED.exception();
            case "cart_changed" -> throw ErrorCode.QUANTITY_CHANGED.exception();
            case "cart_full" -> throw ErrorCode.CART_FULL.exception(MAX_LINES);
            case "too_many_units" -> throw ErrorCode.TOO_MANY_UNITS.exception(MAX_QUANTITY);
            case "no_room" -> throw ErrorCode.NO_ROOM_FOR_CARTS.exception();
            default -> throw new IllegalStateException("change.lua replied " + reply);
        }
    }

    void remove(long buyerId, long productId) {
        change(buyerId, CartChange.set(productId, 0, null), /* priceCents= */ 0);
    }

    void removeBought(long buyerId, Removal removal) {
        var args = new ArrayList<>(List.of(Long.toString(removal.checkout()), idleSeconds));
        for (CartLine line : removal.lines()) {
            args.add(Long.toString(line.productId()));
            args.add(Integer.toString(line.quantity()));
        }
        REMOVE_BOUGHT.run(redis, List.of(key(buyerId), key(buyerId) + ":checkout", pricesKey(buyerId)), args.toArray());
    }

    /** The braces keep one buyer's keys in one cluster slot. */
    private static String key(long buyerId) {
        return "cart:{" + buyerId + "}";
    }

    private static String pricesKey(long buyerId) {
        return key(buyerId) + ":prices";
    }
}
