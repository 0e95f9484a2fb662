package dev.stampede.order.checkout;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Problem;
import dev.stampede.common.cart.CartLine;
import dev.stampede.common.purchase.Verdict;
import dev.stampede.order.checkout.CheckoutMapper.Last;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.Orders;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Turns a cart into an order. A buyer's checkouts are numbered, and each commits only if it directly follows the one
 * that it saw before it read the cart. So no item is bought twice, and no lock is held while other services are asked.
 */
@Component
class Checkouts {

    /** What a buyer asks for. Both the key and the total are optional. */
    record Wish(
            long buyerId, @Nullable String key, @Nullable Long expectedTotalCents) {

        boolean accepts(Order order) {
            return expectedTotalCents == null || expectedTotalCents == order.totalCents();
        }
    }

    private final CheckoutMapper rows;
    private final Carts carts;
    private final Till till;
    private final Orders orders;

    Checkouts(CheckoutMapper rows, Carts carts, Till till, Orders orders) {
        this.rows = rows;
        this.carts = carts;
        this.till = till;
        this.orders = orders;
    }

    Order checkOut(Wish wish) {
        rows.open(wish.buyerId());
        // Each further round means that another of this buyer's checkouts has succeeded.
        while (true) {
            Last last = rows.last(wish.buyerId());
            Optional<Order> order = earlierWithKey(wish).or(() -> attempt(wish, last));
            if (order.isPresent()) {
                carts.tryRemovingBought(rows.last(wish.buyerId()));
                return order.get();
            }
        }
    }

    /** Empty if another checkout came in between, and this one must start again. */
    private Optional<Order> attempt(Wish wish, Last last) {
        List<CartLine> lines = carts.linesAfter(last);
        Optional<Order> order = lines.isEmpty() ? Optional.empty() : till.ringUp(wish, last, lines);
        if (order.isPresent()) {
            return order;
        }
        Last latest = rows.last(wish.buyerId());
        boolean overtaken = latest.number() != last.number();
        // Without a key, two checkouts that overlap are a double click, and share one order.
        if (wish.key() == null && (overtaken || last.stillInCart())) {
            order = orders.find(requireNonNull(latest.orderId())).filter(wish::accepts);
        }
        if (order.isEmpty() && !overtaken) {
            throw Problem.of(409, "cart_empty", "There is nothing in the cart.").asException();
        }
        return order;
    }

    private Optional<Order> earlierWithKey(Wish wish) {
        return Optional.ofNullable(wish.key())
                .flatMap(key -> rows.withKey(wish.buyerId(), key))
                .map(earlier -> {
                    if (!Objects.equals(earlier.expectedTotalCents(), wish.expectedTotalCents())) {
                        throw Verdict.KEY_REUSED.problem().asException();
                    }
                    return orders.require(earlier.orderId());
                });
    }
}
