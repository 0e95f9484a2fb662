package dev.stampede.cli.checker;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.SaleTerms;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.targets.ShopRecords.SaleRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Answers are true: each is one that the API allows, and the shop's records bear it out. */
final class AnswerCheck {
    private final History history;
    private final ShopRecords records;
    private final List<Breach> breaches;
    private final Map<String, SaleRecord> sales;
    private final Map<String, List<Order>> ordersByBuyer;
    private final Map<String, List<Exchange>> purchasesByBuyer;

    /** For each sale, the units of all its orders, and of all its tickets without an order. */
    private final Map<String, Integer> unitsEverTaken = new HashMap<>();

    AnswerCheck(History history, ShopRecords records, List<Breach> breaches) {
        this.history = history;
        this.records = records;
        this.breaches = breaches;
        this.sales = records.sales().stream().collect(toMap(SaleRecord::id, sale -> sale));
        this.ordersByBuyer = records.orders().values().stream().collect(groupingBy(Order::buyerId));
        this.purchasesByBuyer = history.where(Exchange::isPurchase).stream().collect(groupingBy(Exchange::buyerId));
        records.orders().values().forEach(order -> unitsEverTaken.merge(order.saleId(), order.units(), Integer::sum));
        history.where(it -> it.isAccepted()
                        && !records.orders().containsKey(it.answer().id()))
                .forEach(it -> unitsEverTaken.merge(it.saleId(), it.request().quantity(), Integer::sum));
    }

    void run() {
        var notInTheApi = new TreeMap<String, List<Exchange>>();
        for (Exchange exchange : history.where(it -> !it.answer().putOff())) {
            Request request = exchange.request();
            if (!isAllowed(exchange)) {
                String who = exchange.isPurchase() ? "purchases" : request.action() + " requests";
                notInTheApi
                        .computeIfAbsent(
                                who + " were answered " + exchange.answer().code(), _ -> new ArrayList<>())
                        .add(exchange);
                continue;
            }
            String why = exchange.isPurchase() ? whyRefusalIsFalse(exchange) : whyOtherAnswerIsFalse(exchange);
            if (!why.isEmpty()) {
                Predicate<Exchange> proof = it -> request.id().isEmpty()
                        ? it.buyerId().equals(request.buyerId()) && it.isIn(request.saleId())
                        : it.isAbout(request.id());
                breaches.add(new Breach(Promise.ANSWERS_ARE_TRUE, exchange.describe() + ", but " + why, proof));
            }
        }
        notInTheApi.forEach((what, samples) -> {
            String code = samples.getFirst().answer().code();
            long leftOut = sales.keySet().stream()
                    .mapToLong(id -> history.refusalsLeftOut(id, code))
                    .sum();
            String all = "%d %s, and the API has no such answer".formatted(samples.size() + leftOut, what);
            breaches.add(new Breach(Promise.ANSWERS_ARE_TRUE, all, List.of(samples.getFirst())));
        });
    }

    /** No sale ends while the buyers are there. A 502 or 504 that is not nginx's is judged here too. */
    private boolean isAllowed(Exchange exchange) {
        Answer answer = exchange.answer();
        if (answer.is("blocked")) {
            return history.firstSent(Action.BLOCK, exchange.buyerId()) <= exchange.answeredAt();
        }
        Set<String> refusals = switch (exchange.request().action()) {
            case BUY -> Set.of("sold_out", "not_enough_stock", "limit_reached", "not_started");
            case JOIN -> Set.of("limit_reached");
            case LEAVE -> Set.of("not_waiting");
            case GET_CODE -> Set.of("not_found", "already_paid", "order_closed");
            case SCAN -> Set.of("trade_closed", "code_expired", "code_void");
            case CANCEL -> Set.of("not_found", "already_paid");
            case CHECK_OUT -> Set.of("cart_empty", "out_of_stock");
            case SHIP, REFUND, RESTOCK -> Set.of("not_paid");
            case EDIT_SALE -> Set.of("already_started");
            case IMPORT -> Set.of("invalid_request"); // The stock has moved since the export.
            case LIST_TICKETS, PAY, FILL_CART, BLOCK, UNBLOCK, EXPORT -> Set.of();
        };
        return answer.succeeded() || refusals.contains(answer.code());
    }

    /** Empty if it may be true. */
    private String whyRefusalIsFalse(Exchange exchange) {
        SaleRecord sale = sales.get(exchange.saleId());
        if (sale == null || exchange.succeeded()) {
            return "";
        }
        int quantity = exchange.request().quantity();
        boolean hadEnough = unitsEverTaken.getOrDefault(sale.id(), 0) + quantity
                <= sale.terms().stock();
        return switch (exchange.answer().code()) {
            case "sold_out", "not_enough_stock" -> {
                if (hadEnough) {
                    yield "the stock was enough for every purchase";
                }
                if (exchange.answer().is("not_enough_stock")) {
                    yield quantity == 1 ? "it asked for only one unit" : "";
                }
                boolean isBare = exchange.answer().statusById().isEmpty();
                yield isBare && heldUnitsThroughout(exchange) ? "the buyer had won, and was not shown the ticket" : "";
            }
            case "not_started" -> exchange.sentAt() > sale.terms().startsAt() ? "the sale had started" : "";
            case "limit_reached" -> mayHaveReachedLimit(exchange, sale.terms()) ? "" : "the buyer never held that much";
            default -> "";
        };
    }

    private String whyOtherAnswerIsFalse(Exchange exchange) {
        Answer answer = exchange.answer();
        SaleRecord sale = sales.get(exchange.saleId());
        if (exchange.is(Action.EDIT_SALE) && answer.succeeded() && sale != null) {
            return sale.total() == exchange.request().quantity() ? "" : "the stock is " + sale.total();
        }
        Order order = records.orders().get(exchange.request().id());
        if (order == null) {
            boolean needsOrder = answer.is("not_waiting") || (exchange.is(Action.CANCEL) && answer.succeeded());
            return needsOrder ? "the ticket has no order" : "";
        }
        // Leaving also succeeds for a ticket whose order has already expired.
        if (exchange.is(Action.LEAVE) && answer.succeeded()) {
            return Holding.of(order, history).until() > exchange.answeredAt() ? "the ticket became an order" : "";
        }
        boolean saysEnded = (exchange.is(Action.CANCEL) && answer.succeeded()) || answer.is("order_closed");
        boolean saysRefunded = (exchange.is(Action.REFUND) || exchange.is(Action.RESTOCK)) && answer.succeeded();
        boolean wasPaid = order.is("paid") || (order.isRefunded() && history.wasSent(Action.REFUND, order.id()));
        boolean isFalse = (saysEnded && order.isLive())
                || (saysRefunded && !order.isRefunded())
                || (answer.is("already_paid") && !wasPaid);
        return isFalse ? "the order is " + order.status() : "";
    }

    private boolean heldUnitsThroughout(Exchange exchange) {
        return ordersByBuyer.getOrDefault(exchange.buyerId(), List.of()).stream()
                .filter(order -> exchange.isIn(order.saleId()))
                .map(order -> Holding.of(order, history))
                .anyMatch(holding -> holding.from() < exchange.sentAt() && holding.until() > exchange.answeredAt());
    }

    /** The refusal shows the buyer's tickets in this sale, so it has none if they are all in a sibling. */
    private boolean mayHaveReachedLimit(Exchange refusal, SaleTerms terms) {
        Set<Request> asked = new HashSet<>();
        for (Exchange purchase : purchasesByBuyer.getOrDefault(refusal.buyerId(), List.of())) {
            SaleRecord sale = sales.get(purchase.saleId());
            if (sale != null && sale.terms().limitGroup().equals(terms.limitGroup())) {
                asked.add(purchase.request());
            }
        }
        boolean triedSibling =
                asked.stream().anyMatch(request -> !request.saleId().equals(terms.id()));
        return asked.stream().mapToInt(Request::quantity).sum() > terms.limitPerBuyer()
                && (triedSibling || !refusal.answer().statusById().isEmpty());
    }
}
