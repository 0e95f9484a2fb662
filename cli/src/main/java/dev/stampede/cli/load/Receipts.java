package dev.stampede.cli.load;

import static java.util.stream.Collectors.groupingBy;

import dev.stampede.cli.shop.Order;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one sale's buyers were told. Holding its orders against this keeps the shop from marking its own work. */
final class Receipts {
    private final Map<String, String> ticketByBuyer = new HashMap<>();
    private final Set<String> unknownBuyers = new HashSet<>();

    void accepted(String buyerId, String ticketId) {
        ticketByBuyer.put(buyerId, ticketId);
    }

    /** This buyer never got an answer, so may have one order or none. */
    void unknown(String buyerId) {
        unknownBuyers.add(buyerId);
    }

    /** Without the tickets of any other buyer. In a line, a 202 alone promises no order. */
    Receipts limitedTo(Set<String> buyerIds) {
        var kept = new Receipts();
        kept.ticketByBuyer.putAll(ticketByBuyer);
        kept.ticketByBuyer.keySet().retainAll(buyerIds);
        kept.unknownBuyers.addAll(unknownBuyers);
        return kept;
    }

    /** Empty if the orders are exactly what the buyers were promised. */
    List<String> problemsWith(List<Order> orders, int expectedOrders) {
        List<String> problems = new ArrayList<>();
        if (orders.size() != expectedOrders) {
            problems.add("expected %d orders, found %d".formatted(expectedOrders, orders.size()));
        }
        Map<String, List<Order>> ordersByBuyer = orders.stream().collect(groupingBy(Order::buyerId));
        ticketByBuyer.forEach((buyer, ticket) -> {
            if (ordersByBuyer.getOrDefault(buyer, List.of()).stream()
                    .noneMatch(order -> order.id().equals(ticket))) {
                problems.add("buyer %s got 202 with ticket %s, but has no such order".formatted(buyer, ticket));
            }
        });
        ordersByBuyer.forEach((buyer, owned) -> {
            int units = owned.stream().mapToInt(Order::units).sum();
            if (!ticketByBuyer.containsKey(buyer) && !unknownBuyers.contains(buyer)) {
                problems.add("buyer %s has order %s, but got no 202"
                        .formatted(buyer, owned.getFirst().id()));
            } else if (owned.size() != 1 || units != 1) {
                problems.add(
                        "buyer %s asked for 1 unit, but has %d in %d order(s)".formatted(buyer, units, owned.size()));
            }
        });
        return problems;
    }
}
