package dev.stampede.cli.checker;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.targets.Draw;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.targets.ShopRecords.SaleRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The line is fair. Who was ahead of whom follows from the sale's seed, and from when each buyer got their 202. */
record LineCheck(History history, ShopRecords records, List<Breach> breaches) {
    /** A place after the start is this plus a time, and so behind every rank. */
    private static final long AFTER_THE_DRAW = 1L << 53;

    /** A purchase that got a 202, with the best and the worst place that it may have in the line. */
    private record Ticket(String id, String buyerId, Exchange accepted, long bestPlace, long worstPlace) {
        static Ticket of(Exchange accepted, Seed seed, long saleStartsAt) {
            Answer answer = accepted.answer();
            long askedAt = accepted.request().askedAt();
            // The ticket tells on which side of the start a join fell: until then there are no positions.
            boolean isEarly = answer.statusOf(answer.id()).equals("waiting") && !answer.hasPosition();
            // A repeat shows the ticket as it is now, and a lost attempt may have made it sooner.
            boolean mayBeEarly =
                    isEarly || (accepted.is(Action.JOIN) && accepted.attempt() > 1 && askedAt <= saleStartsAt);
            long best = mayBeEarly ? seed.rank(accepted.buyerId()) : AFTER_THE_DRAW + askedAt;
            return new Ticket(
                    answer.id(),
                    accepted.buyerId(),
                    accepted,
                    best,
                    isEarly ? best : AFTER_THE_DRAW + accepted.answeredAt());
        }

        boolean waited() {
            return accepted.answer().statusOf(id).equals("waiting");
        }

        boolean isEarly() {
            return worstPlace < AFTER_THE_DRAW;
        }

        /** False also if it cannot be known, as for two joins that overlap. */
        boolean isAheadOf(Ticket other) {
            return worstPlace < other.bestPlace;
        }
    }

    void run() {
        for (SaleRecord sale : records.sales()) {
            ShopRecords.Line line = sale.line();
            String seedText = line == null ? null : line.sale().seed();
            if (line != null && seedText != null) {
                check(sale, new Seed(seedText), line.draw());
            } else if (line != null && records.readAt() > sale.terms().startsAt()) {
                add(sale, "its start has passed, but it shows no seed");
            }
        }
    }

    private void check(SaleRecord sale, Seed seed, Draw draw) {
        // A shop that picked its seed after seeing who joined would show a new hash to match.
        if (!seed.matches(sale.terms().seedHash())) {
            add(sale, "its seed is not the one whose hash it showed when it was made");
        }
        List<Ticket> tickets = history.where(it -> it.isAccepted() && it.isIn(sale.id())).stream()
                .map(accepted -> Ticket.of(accepted, seed, sale.terms().startsAt()))
                .toList();
        Map<String, List<Ticket>> byBuyer = tickets.stream().collect(groupingBy(Ticket::buyerId));
        // A buyer whose purchase got no answer may have a ticket that nobody has seen.
        byBuyer.keySet().removeIf(buyerId -> history.unknownOutcomes(buyerId, sale.id()) > 0);
        checkWhoWasDrawn(sale, draw, byBuyer);
        checkTurns(sale, draw, byBuyer);
        checkThoseNotServed(sale, tickets);
    }

    private void checkWhoWasDrawn(SaleRecord sale, Draw draw, Map<String, List<Ticket>> byBuyer) {
        Set<String> drawn = draw.earlyJoiners().collect(toSet());
        byBuyer.forEach((buyerId, own) -> {
            Ticket first = own.getFirst();
            if (drawn.contains(buyerId) && own.stream().allMatch(ticket -> ticket.bestPlace() > AFTER_THE_DRAW)) {
                add(sale, "buyer " + buyerId + " joined after the start, but was drawn", first.id());
            } else if (!drawn.contains(buyerId)
                    && first.isEarly()
                    && (hasOrder(first) || leftAt(first) == History.NEVER)) {
                add(sale, "buyer " + buyerId + " joined before the start, but was not drawn", first.id());
            }
        });
    }

    /** The turns of those who joined before the start are left to {@link DrawCheck}. */
    private void checkTurns(SaleRecord sale, Draw draw, Map<String, List<Ticket>> byBuyer) {
        Ticket latest = null;
        for (Draw.Served served : draw.served()) {
            List<Ticket> own = byBuyer.getOrDefault(served.buyerId(), List.of());
            List<Ticket> ordered = own.stream().filter(this::hasOrder).toList();
            if (!own.isEmpty() && ordered.isEmpty()) {
                add(
                        sale,
                        "buyer " + served.buyerId() + " was served, but has no such order",
                        own.getLast().id());
            }
            // The shop lists whom it served by buyer. A buyer with two orders is left out: either could be meant.
            if (ordered.size() == 1) {
                Ticket ticket = ordered.getFirst();
                if (latest != null && !ticket.isEarly() && ticket.isAheadOf(latest)) {
                    add(
                            sale,
                            "buyer " + ticket.buyerId() + " was served after one who joined later",
                            ticket.id(),
                            latest.id());
                }
                latest = latest == null || ticket.bestPlace() > latest.bestPlace() ? ticket : latest;
            }
        }
    }

    private void checkThoseNotServed(SaleRecord sale, List<Ticket> tickets) {
        List<Ticket> winnersFromLast = tickets.stream()
                .filter(this::hasOrder)
                .sorted(comparingLong(it -> -it.bestPlace()))
                .toList();
        var lastListings = new HashMap<String, Exchange>();
        history.where(it -> it.is(Action.LIST_TICKETS) && it.isIn(sale.id()) && it.succeeded())
                .forEach(listing -> lastListings.put(listing.buyerId(), listing));
        for (Ticket waiter :
                tickets.stream().filter(it -> it.waited() && !hasOrder(it)).toList()) {
            long leftAt = leftAt(waiter);
            // A newcomer may rightly get a spare unit just before the line is served.
            // So a waiter who left proves nothing.
            winnersFromLast.stream()
                    .takeWhile(waiter::isAheadOf)
                    .filter(winner -> leftAt == History.NEVER || (winner.waited() && servedAt(winner) < leftAt))
                    .findFirst()
                    .ifPresent(winner -> add(
                            sale,
                            "buyer " + waiter.buyerId() + " outranks a winner, but has no order",
                            waiter.id(),
                            winner.id()));
            Exchange listing = lastListings.getOrDefault(waiter.buyerId(), waiter.accepted());
            boolean isGone = listing.sentAt() > waiter.accepted().answeredAt()
                    && !listing.answer().statusOf(waiter.id()).equals("waiting");
            if (leftAt == History.NEVER
                    && (isGone || sale.orders().size() < sale.terms().stock())) {
                String what = "sale %s: ticket %s %s"
                        .formatted(
                                sale.id(),
                                waiter.id(),
                                isGone ? "is gone from the line" : "waits, though units are left");
                breaches.add(new Breach(Promise.LINE_IS_FAIR, what, List.of(waiter.accepted(), listing)));
            }
        }
    }

    /** The earliest time at which it may have left the line. Blocking an account ends its places too. */
    private long leftAt(Ticket ticket) {
        return Math.min(
                history.firstSent(Action.LEAVE, ticket.id()), history.firstSent(Action.BLOCK, ticket.buyerId()));
    }

    private long servedAt(Ticket winner) {
        return Holding.of(requireNonNull(records.orders().get(winner.id())), history)
                .from();
    }

    private boolean hasOrder(Ticket ticket) {
        return records.orders().containsKey(ticket.id());
    }

    private void add(SaleRecord sale, String what, String... ticketIds) {
        breaches.add(new Breach(Promise.LINE_IS_FAIR, "sale " + sale.id() + ": " + what, ticketIds));
    }
}
