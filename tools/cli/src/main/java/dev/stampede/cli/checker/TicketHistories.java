package dev.stampede.cli.soak.check;

import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.Request;
import dev.stampede.cli.soak.history.ShopRecords.Order;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** When things happened to each ticket, as far as the buyers can tell. A time is {@link #NEVER} if it did not come. */
final class TicketHistories {
    static final long NEVER = Long.MAX_VALUE;

    /** The statuses that say that a ticket has or had its units. */
    static final Set<String> GOT_UNITS = Set.of("reserved", "ordered", "released", "failed");

    /** A purchase that got a 202. It took effect between {@code askedAt} and {@code acceptedAt}. */
    record Ticket(String id, Request request, long askedAt, long acceptedAt, boolean waited) {
        String buyerId() {
            return request.buyerId();
        }
    }

    /** A time in which an order certainly held its units. */
    record Holding(Order order, long from, long until) {}

    private final Map<String, Ticket> tickets = new HashMap<>();
    private final Map<Request, Long> firstSentAt = new HashMap<>();
    private final Map<String, Long> gotUnitsAt = new HashMap<>();
    private final Map<String, Long> cancelSentAt = new HashMap<>();
    private final Map<String, Long> leaveSentAt = new HashMap<>();

    TicketHistories(List<Exchange> history) {
        history.forEach(exchange -> firstSentAt.merge(exchange.request(), exchange.sentAt(), Math::min));
        history.forEach(this::add);
    }

    List<Ticket> inSale(String saleId) {
        return tickets.values().stream()
                .filter(ticket -> ticket.request().saleId().equals(saleId))
                .toList();
    }

    long leaveSentAt(Ticket ticket) {
        return leaveSentAt.getOrDefault(ticket.id(), NEVER);
    }

    /** An order that has ended cannot have done so before its buyer asked for that, or its time to pay ran out. */
    Holding holdingOf(Order order) {
        long from = Math.min(gotUnitsAt.getOrDefault(order.id(), NEVER), order.createdAt());
        long until = order.isLive() ? NEVER : Math.min(cancelSentAt.getOrDefault(order.id(), NEVER), order.payBy());
        return new Holding(order, from, until);
    }

    private void add(Exchange exchange) {
        Request request = exchange.request();
        exchange.answer().statusById().forEach((id, status) -> {
            if (GOT_UNITS.contains(status)) {
                gotUnitsAt.merge(id, exchange.answeredAt(), Math::min);
            }
            if (request.action().isPurchase() && exchange.answer().succeeded()) {
                long askedAt = firstSentAt.getOrDefault(request, exchange.sentAt());
                tickets.putIfAbsent(
                        id, new Ticket(id, request, askedAt, exchange.answeredAt(), status.equals("waiting")));
            }
        });
        if (exchange.is(Action.CANCEL)) {
            cancelSentAt.merge(request.id(), exchange.sentAt(), Math::min);
        } else if (exchange.is(Action.LEAVE)) {
            leaveSentAt.merge(request.id(), exchange.sentAt(), Math::min);
        }
    }
}
