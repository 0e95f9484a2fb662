package dev.stampede.cli.checker;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.ShopRecords;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The shop sells only what is on the shelf. For a run whose history has everything that the admin did. */
public record ShelfCheck(History history, ShopRecords records, List<Breach> breaches) {
    /** For the one product that goes into carts: each unit that it ever had is on sale, in an order, or gone. */
    public void checkInventory(long firstStock, long available) {
        long held = records.orders().values().stream()
                .filter(order -> order.saleId().isEmpty())
                .mapToLong(Order::unitsHeld)
                .sum();
        Set<Long> possible = possibleTotals(firstStock);
        if (!possible.contains(available + held)) {
            String what = "the inventory has %d units on sale and %d in orders, but its stock and imports come to %s"
                    .formatted(available, held, possible);
            Predicate<Exchange> movedUnits = records.movedUnitsOf("").or(it -> it.is(Action.IMPORT));
            breaches.add(new Breach(Promise.ONLY_WHAT_IS_ON_THE_SHELF, what, movedUnits));
        }
    }

    /** A refund gives the units back unless they were shipped. Shipped units come back only when the admin says so. */
    public void checkShipments() {
        Set<String> shipped = history.confirmed(Action.SHIP);
        Set<String> restocked = history.confirmed(Action.RESTOCK);
        for (Order order : records.orders().values()) {
            String id = order.id();
            if (order.shipped() ? !history.wasSent(Action.SHIP, id) : shipped.contains(id)) {
                add(id, order.shipped() ? "has a shipment that nobody recorded" : "has lost its shipment");
            } else if (order.shipped() && order.unitsHeld() == 0 && !history.wasSent(Action.RESTOCK, id)) {
                add(id, "was shipped, and its units came back though the admin never said so");
            } else if (order.gone() && (!order.shipped() || restocked.contains(id))) {
                add(id, "was refunded with its goods on the shelf, but its units did not come back");
            }
        }
    }

    /** An import counts once if it succeeded. One that was refused only at a repeat may have counted before. */
    private Set<Long> possibleTotals(long firstStock) {
        var lastAttempts = new HashMap<Request, Exchange>();
        history.where(it -> it.is(Action.IMPORT)).forEach(attempt -> lastAttempts.put(attempt.request(), attempt));
        var totals = new TreeSet<>(Set.of(firstStock));
        lastAttempts.forEach((request, last) -> {
            List<Long> withIt =
                    totals.stream().map(total -> total + request.quantity()).toList();
            if (last.succeeded()) {
                totals.clear();
            }
            if (last.succeeded() || last.attempt() > 1 || last.answer().putOff()) {
                totals.addAll(withIt);
            }
        });
        return totals;
    }

    private void add(String orderId, String what) {
        breaches.add(new Breach(Promise.ONLY_WHAT_IS_ON_THE_SHELF, "order " + orderId + " " + what, orderId));
    }
}
