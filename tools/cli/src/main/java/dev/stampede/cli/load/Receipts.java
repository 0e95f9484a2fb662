package dev.stampede.cli.load;

import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.shop.Order;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one sale's buyers were told. Holding its orders against this keeps the shop from marking its own work. */
final class Receipts {
    /** One 202. {@code answeredAt} is from {@link System#nanoTime}. */
    record Receipt(String buyerId, String ticketId, long answeredAt) {}

    private final List<Receipt> accepted = new ArrayList<>();
    private final Map<String, Integer> undecidedByBuyer = new HashMap<>();
    private long decided;
    private long undecided;

    void add(Purchase purchase) {
        if (purchase.isUndecided()) {
            undecided++;
            undecidedByBuyer.merge(purchase.buyer().id(), 1, Integer::sum);
            return;
        }
        decided++;
        if (purchase.isAccepted()) {
            accepted.add(new Receipt(purchase.buyer().id(), purchase.ticketId(), purchase.answeredAt()));
        }
    }

    List<Receipt> accepted() {
        return accepted;
    }

    /** Forgets the tickets of all other buyers. In a line, a 202 alone promises no order. */
    void keepOnly(Set<String> buyerIds) {
        accepted.removeIf(receipt -> !buyerIds.contains(receipt.buyerId()));
    }

    /**
     * Empty if the orders are exactly what the buyers were promised.
     *
     * @param stock what the sale opened with
     * @param total what it had at the end, which is more if an admin restocked it
     */
    List<String> problemsWith(List<Order> orders, long stock, long total) {
        List<String> problems = new ArrayList<>();
        // Units that were added may have come after the last buyer, so they need not be sold.
        int resold = Resales.among(orders, total);
        long least = Math.min(stock, decided) + resold;
        long most = Math.min(total, decided + undecided) + resold;
        if (orders.size() < least || orders.size() > most) {
            String expected = least == most ? Long.toString(least) : least + " to " + most;
            problems.add("expected %s orders, found %d".formatted(expected, orders.size()));
        }

        Map<String, Order> unmatched = new LinkedHashMap<>();
        for (Order order : orders) {
            unmatched.put(order.id(), order);
            if (order.units() != 1) {
                problems.add("order %s has %d units, but its buyer asked for 1".formatted(order.id(), order.units()));
            }
        }
        for (Receipt receipt : accepted) {
            Order order = unmatched.get(receipt.ticketId());
            if (order != null && order.buyerId().equals(receipt.buyerId())) {
                unmatched.remove(order.id());
            } else {
                problems.add("buyer %s got 202 with ticket %s, but has no such order"
                        .formatted(receipt.buyerId(), receipt.ticketId()));
            }
        }
        // Each purchase that got no answer may explain one order of its buyer.
        Map<String, Integer> excuses = new HashMap<>(undecidedByBuyer);
        for (Order order : unmatched.values()) {
            if (excuses.merge(order.buyerId(), -1, Integer::sum) < 0) {
                problems.add("buyer %s has order %s, but got no 202 for it".formatted(order.buyerId(), order.id()));
            }
        }
        return problems;
    }
}
