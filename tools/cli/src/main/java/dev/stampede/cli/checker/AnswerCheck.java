package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.Promise.ANSWERS_ARE_TRUE;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.stampede.cli.soak.check.TicketHistories.Holding;
import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Answer;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.Request;
import dev.stampede.cli.soak.history.ShopRecords;
import dev.stampede.cli.soak.history.ShopRecords.Order;
import dev.stampede.cli.soak.history.ShopRecords.SaleRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Answers are true: each is one that the API allows, and the shop's records bear it out. */
final class AnswerCheck {
    private final List<Exchange> history;
    private final ShopRecords records;
    private final TicketHistories tickets;
    private final Map<String, SaleRecord> sales;
    private final Map<String, List<Order>> ordersByBuyer;
    private final Map<String, List<Request>> purchasesBySale;

    AnswerCheck(List<Exchange> history, ShopRecords records, TicketHistories tickets) {
        this.history = history;
        this.records = records;
        this.tickets = tickets;
        this.sales = records.sales().stream().collect(toMap(SaleRecord::id, sale -> sale));
        this.ordersByBuyer = records.orders().values().stream().collect(groupingBy(Order::buyerId));
        this.purchasesBySale = history.stream()
                .map(Exchange::request)
                .filter(request -> request.action().isPurchase())
                .distinct()
                .collect(groupingBy(Request::saleId));
    }

    List<Breach> breaches() {
        Stream<Breach> internalErrors = records.logs().internalErrors().stream()
                .map(cause -> ANSWERS_ARE_TRUE.brokenBy("a request got a 500 and not a 503, in " + cause));
        return Stream.concat(falseAnswers(), internalErrors).toList();
    }

    private Stream<Breach> falseAnswers() {
        return history.stream()
                .filter(exchange -> !exchange.answer().worthRepeating())
                .flatMap(exchange -> whyFalse(exchange).stream()
                        .map(why -> ANSWERS_ARE_TRUE.brokenBy(
                                "%s got %s, but %s"
                                        .formatted(
                                                exchange.request().describe(),
                                                exchange.answer().describe(),
                                                why),
                                exchange.buyerId())));
    }

    private Optional<String> whyFalse(Exchange exchange) {
        Answer answer = exchange.answer();
        Action action = exchange.request().action();
        if (!answer.succeeded() && !refusalsOf(action).contains(answer.code())) {
            return Optional.of("the API has no such answer for it");
        }
        if (action.isPurchase()) {
            return answer.succeeded() ? Optional.empty() : whyRefusalIsFalse(exchange);
        }
        Order order = records.orders().get(exchange.request().id());
        if (order == null) {
            return answer.is("not_waiting") ? Optional.of("the ticket has no order") : Optional.empty();
        }
        if (action == Action.CANCEL && answer.succeeded() && order.isLive()) {
            return Optional.of("the order is " + order.status());
        }
        if (answer.is("already_paid") && !order.isPaid()) {
            return Optional.of("the order is " + order.status());
        }
        // Leaving also succeeds for a ticket whose order has already expired.
        if (action == Action.LEAVE
                && answer.succeeded()
                && tickets.holdingOf(order).until() > exchange.answeredAt()) {
            return Optional.of("the ticket became an order");
        }
        return Optional.empty();
    }

    private Optional<String> whyRefusalIsFalse(Exchange exchange) {
        Request request = exchange.request();
        Answer answer = exchange.answer();
        List<Order> own = ordersByBuyer.getOrDefault(request.buyerId(), List.of()).stream()
                .filter(order -> order.saleId().equals(request.saleId()))
                .toList();
        if (own.stream().anyMatch(order -> order.key().equals(request.key()))) {
            return Optional.of("that purchase became an order");
        }
        if (answer.is("sold_out") && answer.statusById().isEmpty() && holdsUnitsThroughout(own, exchange)) {
            return Optional.of("the buyer had won, and was not shown the ticket");
        }
        SaleRecord sale = sales.get(request.saleId());
        if (sale == null) {
            return Optional.empty();
        }
        if (answer.is("not_started") && exchange.sentAt() > sale.startsAt()) {
            return Optional.of("the sale had started");
        }
        List<Request> all = purchasesBySale.getOrDefault(sale.id(), List.of());
        if ((answer.is("sold_out") || answer.is("not_enough_stock")) && unitsOf(all) <= sale.stock()) {
            return Optional.of("the stock was enough for every purchase");
        }
        if (answer.is("limit_reached") && !mayHaveReachedLimit(sale, request, answer)) {
            return Optional.of("the buyer never held that much");
        }
        return Optional.empty();
    }

    private boolean holdsUnitsThroughout(List<Order> orders, Exchange exchange) {
        for (Order order : orders) {
            Holding holding = tickets.holdingOf(order);
            if (holding.from() < exchange.sentAt() && holding.until() > exchange.answeredAt()) {
                return true;
            }
        }
        return false;
    }

    private boolean mayHaveReachedLimit(SaleRecord sale, Request request, Answer answer) {
        List<Request> own = purchasesBySale.getOrDefault(sale.id(), List.of()).stream()
                .filter(purchase -> purchase.buyerId().equals(request.buyerId()))
                .toList();
        return !answer.statusById().isEmpty() && unitsOf(own) > sale.limitPerBuyer();
    }

    private static long unitsOf(List<Request> purchases) {
        return purchases.stream().mapToLong(Request::quantity).sum();
    }

    /** No sale ends while the buyers are there. */
    private static Set<String> refusalsOf(Action action) {
        return switch (action) {
            case BUY -> Set.of("sold_out", "not_enough_stock", "limit_reached", "not_started");
            case JOIN -> Set.of("limit_reached");
            case LEAVE -> Set.of("not_waiting");
            case GET_CODE -> Set.of("not_found", "already_paid", "order_closed");
            case SCAN -> Set.of("trade_closed", "code_expired", "code_void");
            case CANCEL -> Set.of("not_found", "already_paid");
            case CHECK_OUT -> Set.of("cart_empty", "out_of_stock");
            case LIST_TICKETS, FILL_CART -> Set.of();
        };
    }
}
