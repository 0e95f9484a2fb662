package dev.stampede.cli.load;

import dev.stampede.cli.shop.Order;
import java.time.Instant;
import java.util.List;

/** Tells a unit that was sold again from one that was oversold. Both give a sale more orders than it has stock. */
final class Resales {
    private Resales() {}

    /**
     * How many of the orders beyond the stock can each be matched with a unit that had come back. A unit comes back no
     * sooner than the {@code payBy} of its order, so an order made before that cannot have it.
     *
     * <p>Both times are the shop's, so its instances must agree on the time. The moment of the release is not seen.
     */
    static int among(List<Order> orders, long stock) {
        List<Instant> cameBack = orders.stream()
                // A refunded order is one that expired before its money arrived.
                .filter(order -> order.is(Order.EXPIRED) || order.is(Order.REFUNDED))
                .map(Order::payBy)
                .sorted()
                .toList();
        List<Instant> beyondStock =
                orders.stream().map(Order::createdAt).sorted().skip(stock).toList();
        int resold = 0;
        for (Instant createdAt : beyondStock) {
            if (resold < cameBack.size() && !createdAt.isBefore(cameBack.get(resold))) {
                resold++;
            }
        }
        return resold;
    }
}
