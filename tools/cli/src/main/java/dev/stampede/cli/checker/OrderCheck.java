package dev.stampede.cli.checker;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.ShopRecords;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A 202 is kept: each reserved ticket and each checkout is exactly one order, and no order is there unasked. */
record OrderCheck(History history, ShopRecords records, List<Breach> breaches) {
    void run() {
        var grants = new HashMap<String, Exchange>();
        var missing = new HashSet<String>();
        for (Exchange exchange : history.exchanges()) {
            boolean isGrant = exchange.request().action().asksForOrder() && exchange.succeeded();
            for (String id : exchange.answer().statusById().keySet()) {
                if (isGrant) {
                    checkGrant(exchange, grants.putIfAbsent(id, exchange));
                }
                // In a line, a 202 alone promises no order.
                boolean needsOrder = (isGrant && !exchange.is(Action.JOIN))
                        || exchange.answer().showsUnitsOf(id);
                // Many answers may show the same ticket, and it is reported once.
                if (needsOrder
                        && !records.orders().containsKey(id)
                        && !history.wasSentBeforeWipe(exchange)
                        && missing.add(id)) {
                    add("buyer %s was given %s, but has no such order".formatted(exchange.buyerId(), id), id);
                }
            }
        }
        checkUnasked(records.orders().values().stream()
                .filter(order -> !grants.containsKey(order.id()))
                .toList());
    }

    /** {@code earlier} is another answer that granted the same ticket, if any. */
    private void checkGrant(Exchange grant, @Nullable Exchange earlier) {
        Request request = grant.request();
        String id = grant.answer().id();
        Order order = records.orders().get(id);
        if (earlier != null && !earlier.request().equals(request)) {
            add("%s was given for two different requests".formatted(id), id);
        } else if (order != null && !isAsAsked(order, request)) {
            add("order %s is not what buyer %s asked for".formatted(id, request.buyerId()), id);
        }
    }

    private static boolean isAsAsked(Order order, Request request) {
        return order.buyerId().equals(request.buyerId())
                && order.saleId().equals(request.saleId())
                && (request.action() == Action.CHECK_OUT || order.units() == request.quantity());
    }

    /** Each request with an unknown outcome may explain one order of its buyer. */
    private void checkUnasked(List<Order> orders) {
        var seen = new HashMap<Map.Entry<String, String>, Integer>();
        for (Order order : orders) {
            String buyerId = order.buyerId();
            int count = seen.merge(Map.entry(buyerId, order.saleId()), 1, Integer::sum);
            if (count > history.unknownOutcomes(buyerId, order.saleId())) {
                String what = "buyer %s has order %s, but was never told of it".formatted(buyerId, order.id());
                Predicate<Exchange> asked = it -> it.buyerId().equals(buyerId)
                        && it.isIn(order.saleId())
                        && it.request().action().asksForOrder();
                breaches.add(new Breach(Promise.ACCEPTED_IS_KEPT, what, asked));
            }
        }
    }

    private void add(String what, String id) {
        breaches.add(new Breach(Promise.ACCEPTED_IS_KEPT, what, id));
    }
}
