package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.Promise.LINE_IS_FAIR;
import static dev.stampede.cli.soak.check.TicketHistories.NEVER;

import dev.stampede.cli.draw.DrawCheck;
import dev.stampede.cli.draw.Seed;
import dev.stampede.cli.shop.Draw;
import dev.stampede.cli.soak.check.TicketHistories.Ticket;
import dev.stampede.cli.soak.history.ShopRecords;
import dev.stampede.cli.soak.history.ShopRecords.Order;
import dev.stampede.cli.soak.history.ShopRecords.SaleRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The line is fair. Who was ahead of whom follows from the sale's seed, and from when each buyer got their 202. */
final class LineCheck {
    private final ShopRecords records;
    private final TicketHistories tickets;
    private final List<Breach> breaches = new ArrayList<>();

    LineCheck(ShopRecords records, TicketHistories tickets) {
        this.records = records;
        this.tickets = tickets;
    }

    List<Breach> breaches() {
        for (SaleRecord sale : records.sales()) {
            // The seed is secret until the sale starts, and nobody is served before that.
            if (sale.sale().seed() != null) {
                check(sale, new Seed(sale.sale().seed()));
            }
        }
        return breaches;
    }

    private void check(SaleRecord sale, Seed seed) {
        DrawCheck.of(sale.sale(), seed, sale.draw())
                .problems()
                .forEach(problem -> breaches.add(LINE_IS_FAIR.brokenBy("in sale " + sale.id() + ", " + problem)));
        List<Ticket> all = tickets.inSale(sale.id());
        List<Ticket> served = all.stream().filter(this::hasOrder).toList();
        Map<String, Integer> turns = turnsByTicket(sale);
        for (Ticket waiter : all.stream().filter(Ticket::waited).toList()) {
            if (waitsToTheEnd(waiter) && !sale.waitingTickets().contains(waiter.id())) {
                breaches.add(LINE_IS_FAIR.brokenBy(
                        "ticket %s is gone from the line of sale %s".formatted(waiter.id(), sale.id()),
                        waiter.buyerId()));
            }
            served.stream()
                    .filter(other -> isAhead(waiter, other, sale, seed) && isPassedBy(waiter, other, turns))
                    .findFirst()
                    .ifPresent(other -> breaches.add(LINE_IS_FAIR.brokenBy(
                            "in sale %s, ticket %s was served before ticket %s, which was ahead of it"
                                    .formatted(sale.id(), other.id(), waiter.id()),
                            waiter.buyerId(),
                            other.buyerId())));
        }
    }

    /** False also if it cannot be known, as for two joins that overlap. */
    private static boolean isAhead(Ticket waiter, Ticket other, SaleRecord sale, Seed seed) {
        if (waiter.acceptedAt() < sale.startsAt() && other.acceptedAt() < sale.startsAt()) {
            return seed.rank(waiter.buyerId()) < seed.rank(other.buyerId());
        }
        return other.askedAt() > sale.startsAt() && other.askedAt() > waiter.acceptedAt();
    }

    private boolean isPassedBy(Ticket waiter, Ticket other, Map<String, Integer> turns) {
        if (hasOrder(waiter)) {
            Integer waitersTurn = turns.get(waiter.id());
            Integer othersTurn = turns.get(other.id());
            return waitersTurn != null && othersTurn != null && othersTurn < waitersTurn;
        }
        // A newcomer may rightly get a spare unit just before the line is served. So a waiter who left proves nothing.
        if (!other.waited()) {
            return waitsToTheEnd(waiter);
        }
        return orderOf(other).map(tickets::holdingOf).orElseThrow().from() < tickets.leaveSentAt(waiter);
    }

    /** The shop lists whom it served by buyer. A buyer with two orders is left out: either could be meant. */
    private Map<String, Integer> turnsByTicket(SaleRecord sale) {
        var ordersByBuyer = new HashMap<String, List<Order>>();
        records.ordersOf(sale.id())
                .forEach(order -> ordersByBuyer
                        .computeIfAbsent(order.buyerId(), _ -> new ArrayList<>())
                        .add(order));
        var turns = new HashMap<String, Integer>();
        List<Draw.Served> served = sale.draw().served();
        for (int turn = 0; turn < served.size(); turn++) {
            List<Order> orders = ordersByBuyer.getOrDefault(served.get(turn).buyerId(), List.of());
            if (orders.size() == 1) {
                turns.put(orders.getFirst().id(), turn);
            }
        }
        return turns;
    }

    private boolean waitsToTheEnd(Ticket ticket) {
        return !hasOrder(ticket) && tickets.leaveSentAt(ticket) == NEVER;
    }

    private boolean hasOrder(Ticket ticket) {
        return orderOf(ticket).isPresent();
    }

    private Optional<Order> orderOf(Ticket ticket) {
        return Optional.ofNullable(records.orders().get(ticket.id()));
    }
}
