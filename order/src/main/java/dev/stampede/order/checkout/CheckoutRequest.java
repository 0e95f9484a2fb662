package dev.stampede.order.checkout;

import dev.stampede.order.orders.Order;
import org.jspecify.annotations.Nullable;

/**
 * A buyer's request to check their cart out.
 *
 * @param key the idempotency key, if the buyer sent one
 * @param expectedTotalCents the total that the buyer was shown, if they sent it
 */
record CheckoutRequest(
        long buyerId, @Nullable String key, @Nullable Long expectedTotalCents) {

    boolean acceptsTotalOf(Order order) {
        return expectedTotalCents == null || expectedTotalCents == order.totalCents();
    }
}
