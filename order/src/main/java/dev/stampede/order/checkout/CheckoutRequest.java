package dev.stampede.order.checkout;

import dev.stampede.contracts.cart.CartLine;
import dev.stampede.order.orders.Order;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A buyer's request to check their cart out.
 *
 * @param key the idempotency key, if the buyer sent one
 * @param expectedTotalCents the total that the buyer was shown, if they sent it
 * @param cartRevision that of the cart which the buyer was shown, if they sent it
 */
record CheckoutRequest(
        long buyerId,
        @Nullable String key,
        @Nullable Long expectedTotalCents,
        @Nullable String cartRevision) {

    boolean acceptsTotalOf(Order order) {
        return expectedTotalCents == null || expectedTotalCents == order.totalCents();
    }

    boolean acceptsLines(List<CartLine> lines) {
        return cartRevision == null || cartRevision.strip().equalsIgnoreCase(CartLine.revisionOf(lines));
    }

    boolean accepts(Order order) {
        return acceptsTotalOf(order) && acceptsLines(order.cartLines());
    }
}
