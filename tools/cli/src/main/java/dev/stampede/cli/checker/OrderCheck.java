package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.Promise.ACCEPTED_IS_KEPT;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.Request;
import dev.stampede.cli.soak.history.ShopRecords;
import dev.stampede.cli.soak.history.ShopRecords.Order;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A 202 is kept: each reserved ticket and each checkout is exactly one order, and no order is there unasked. */
final class OrderCheck {
    /** What makes two purchases the same one. */
    private record Purchase(String buyerId, String saleId, String key) {}

    private final List<Exchange> history;
    private final ShopRecords records;

    /** A set, because many answers may show the same ticket. */
    private final Set<Breach> breaches = new LinkedHashSet<>();

    OrderCheck(List<Exchange> history, ShopRecords records) {
        this.history = history;
        this.records = records;
    }

    List<Breach> breaches() {
        for (Exchange exchange : history) {
            exchange.answer().statusById().forEach((id, status) -> {
                if (TicketHistories.GOT_UNITS.contains(status) || exchange.is(Action.CHECK_OUT)) {
                    requireOrder(exchange, id);
                }
            });
        }
        checkOneOrderForAPurchase();
        checkOneOrderForACheckout();
        return List.copyOf(breaches);
    }

    private void requireOrder(Exchange exchange, String id) {
        Request request = exchange.request();
        Order order = records.orders().get(id);
        if (order == null) {
            add("buyer %s was given %s, which has no order".formatted(request.buyerId(), id), request.buyerId());
        } else if (!order.buyerId().equals(request.buyerId())
                || !order.saleId().equals(request.saleId())
                || (request.action().isPurchase()
                        && exchange.answer().succeeded()
                        && order.units() != request.quantity())) {
            add("order %s is not what buyer %s asked for".formatted(id, request.buyerId()), request.buyerId());
        }
    }

    private void checkOneOrderForAPurchase() {
        var asked = Set.copyOf(requests()
                .filter(request -> request.action().isPurchase())
                .map(request -> new Purchase(request.buyerId(), request.saleId(), request.key()))
                .toList());
        records.orders().values().stream()
                .filter(order -> !order.saleId().isEmpty())
                .collect(groupingBy(order -> new Purchase(order.buyerId(), order.saleId(), order.key()), counting()))
                .forEach((purchase, orders) -> {
                    if (orders > 1 || !asked.contains(purchase)) {
                        add(
                                "buyer %s has %d order(s) in sale %s for key %s, which they %s"
                                        .formatted(
                                                purchase.buyerId(),
                                                orders,
                                                purchase.saleId(),
                                                purchase.key(),
                                                asked.contains(purchase) ? "used for one purchase" : "never used"),
                                purchase.buyerId());
                    }
                });
    }

    private void checkOneOrderForACheckout() {
        Map<String, Long> checkouts = requests()
                .filter(request -> request.action() == Action.CHECK_OUT)
                .collect(groupingBy(Request::buyerId, counting()));
        records.ordersOf("").stream()
                .collect(groupingBy(Order::buyerId, counting()))
                .forEach((buyerId, orders) -> {
                    long asked = checkouts.getOrDefault(buyerId, 0L);
                    if (orders > asked) {
                        add("buyer %s has %d order(s) from %d checkout(s)".formatted(buyerId, orders, asked), buyerId);
                    }
                });
    }

    private Stream<Request> requests() {
        return history.stream().map(Exchange::request).distinct();
    }

    private void add(String what, String buyerId) {
        breaches.add(ACCEPTED_IS_KEPT.brokenBy(what, buyerId));
    }
}
