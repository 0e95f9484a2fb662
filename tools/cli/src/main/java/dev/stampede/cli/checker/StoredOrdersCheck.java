package dev.stampede.cli.checker;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.stampede.cli.adapter.Replies;
import dev.stampede.cli.adapter.WatchedSale;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.targets.Order;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compares what the buyers of another seckill's sale were told with the orders that it has stored. It trusts no stock
 * counter. The limit is one. It gives one finding for each symptom, with the first case as its proof.
 */
public final class StoredOrdersCheck {

    private final WatchedSale sale;
    private final History history;
    private final List<Exchange> exchanges;
    private final Map<String, List<Exchange>> exchangesByBuyer;
    private final Map<String, List<Order>> ordersByBuyer;
    private final List<Exchange> cancels;
    private final List<Finding> findings = new ArrayList<>();

    /** The first answer for each order that a buyer was promised and has not cancelled. */
    private final List<Exchange> wins;

    public StoredOrdersCheck(WatchedSale sale, History history) {
        this.sale = sale;
        this.history = history;
        exchanges = history.where(it -> it.isIn(sale.id()));
        exchangesByBuyer = exchanges.stream().collect(groupingBy(Exchange::buyerId, LinkedHashMap::new, toList()));
        ordersByBuyer = sale.orders().stream().collect(groupingBy(Order::buyerId));
        cancels = exchanges.stream()
                .filter(it -> it.is(Action.CANCEL) && it.succeeded())
                .toList();
        Set<String> cancellers =
                Set.copyOf(cancels.stream().map(Exchange::buyerId).toList());
        var seen = new HashSet<Object>();
        wins = exchanges.stream()
                .filter(it -> it.isAccepted() && !cancellers.contains(it.buyerId()))
                // A win that names no order is known by its request.
                .filter(it -> seen.add(
                        it.answer().id().isEmpty()
                                ? it.request()
                                : List.of(it.buyerId(), it.answer().id())))
                .toList();
    }

    /** Whether a unit is left for which there is neither a winner nor an order. */
    public boolean hasUnitsLeft() {
        return wins.size() < sale.stock() && sale.orders().size() < sale.stock();
    }

    public List<Finding> run() {
        checkAnswers();
        checkOversell();
        exchangesByBuyer.forEach(this::checkBuyer);
        checkIds();
        checkUnaskedOrders();
        checkLostOrders();
        checkCancelledOrders();
        checkBurnedUnits();
        return findings.stream().sorted(comparing(Finding::symptom)).toList();
    }

    private void checkAnswers() {
        exchanges.stream()
                .filter(it -> it.answer().is(Replies.UNEXPECTED))
                .findFirst()
                .ifPresent(odd -> add(
                        Symptom.UNEXPECTED_ANSWER,
                        everythingOf(odd.buyerId()),
                        odd.answer().cause()));
    }

    private void checkOversell() {
        if (sale.orders().size() > sale.stock()) {
            // The winner of the last unit, and those who won after them.
            Stream<Exchange> late = wins.stream()
                    .skip(Math.max(0, Math.min(sale.stock(), wins.size()) - 1))
                    .limit(4);
            List<Exchange> returns = cancels.stream()
                    .filter(it -> it.buyerId().equals(cancels.getFirst().buyerId()))
                    .limit(2)
                    .toList();
            add(
                    Symptom.OVERSOLD,
                    Stream.concat(returns.stream(), late).toList(),
                    sale.stock(),
                    sale.orders().size());
        }
    }

    private void checkBuyer(String buyerId, List<Exchange> own) {
        List<Exchange> won = own.stream().filter(Exchange::isAccepted).toList();
        if (won.isEmpty()) {
            return;
        }
        Exchange first = won.getFirst();
        for (Exchange other : own) {
            boolean isRepeat = other.request().equals(first.request());
            boolean isSameAnswer = other.succeeded()
                    && other.answer().statusById().equals(first.answer().statusById());
            if (isRepeat && !isSameAnswer && !other.answer().putOff()) {
                add(Symptom.REPEAT_DIFFERS, List.of(first, other), buyerId);
            } else if (!isRepeat
                    && other.isAccepted()
                    && (!isSameAnswer || other.answer().id().isEmpty())) {
                add(Symptom.TWO_ORDERS, List.of(first, other), buyerId);
            }
        }
        if (ordersOf(buyerId).size() > 1 && !has(Symptom.REPEAT_DIFFERS)) {
            add(Symptom.TWO_ORDERS, own, buyerId);
        }
    }

    private void checkIds() {
        var firstById = new HashMap<String, Exchange>();
        for (Exchange win : wins) {
            Exchange earlier = firstById.putIfAbsent(win.answer().id(), win);
            if (earlier != null && !win.answer().id().isEmpty()) {
                add(Symptom.SHARED_ID, List.of(earlier, win), win.answer().id());
            }
        }
    }

    /** A request without an answer, or with one that the adapter does not know, may have won. */
    private void checkUnaskedOrders() {
        for (Order order : sale.orders()) {
            List<Exchange> own = everythingOf(order.buyerId());
            if (own.stream().noneMatch(it -> it.isAccepted() || it.answer().is(Replies.UNEXPECTED))
                    && history.unknownOutcomes(order.buyerId(), sale.id()) == 0) {
                add(Symptom.REFUSED_BUT_STORED, own, order.buyerId(), order.id());
            }
        }
    }

    private void checkLostOrders() {
        List<Exchange> lost = wins.stream()
                .filter(win -> ordersOf(win.buyerId()).stream()
                        .noneMatch(order ->
                                win.answer().id().isEmpty() || win.answer().id().equals(order.id())))
                .toList();
        if (!lost.isEmpty()) {
            add(Symptom.LOST, lost.stream().limit(3).toList(), lost.size(), wins.size());
        }
    }

    private void checkCancelledOrders() {
        for (Exchange cancel : cancels) {
            String orderId = cancel.request().id();
            if (ordersOf(cancel.buyerId()).stream().anyMatch(order -> order.id().equals(orderId))) {
                add(Symptom.CANCELLED_STAYS, everythingOf(cancel.buyerId()), orderId);
            }
        }
    }

    /** A unit is burned if a buyer is refused although no order has it. */
    private void checkBurnedUnits() {
        List<Exchange> soldOut = exchanges.stream()
                .filter(it -> it.answer().is(Replies.SOLD_OUT))
                .toList();
        if (!soldOut.isEmpty() && hasUnitsLeft() && !has(Symptom.LOST)) {
            Stream<Exchange> suspects = exchanges.stream()
                    .filter(it -> cancels.isEmpty()
                            ? it.answer().putOff() || it.answer().is(Replies.LIMIT_REACHED)
                            : it.is(Action.CANCEL))
                    .limit(3);
            add(
                    Symptom.BURNED,
                    Stream.concat(suspects, Stream.of(soldOut.getLast())).toList(),
                    sale.stock(),
                    sale.orders().size());
        }
    }

    private List<Exchange> everythingOf(String buyerId) {
        return exchangesByBuyer.getOrDefault(buyerId, List.of());
    }

    private List<Order> ordersOf(String buyerId) {
        return ordersByBuyer.getOrDefault(buyerId, List.of());
    }

    private boolean has(Symptom symptom) {
        return findings.stream().anyMatch(finding -> finding.symptom() == symptom);
    }

    private void add(Symptom symptom, List<Exchange> proof, Object... facts) {
        if (!has(symptom)) {
            findings.add(Finding.of(symptom, proof, facts));
        }
    }
}
