package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Ids;
import dev.stampede.common.handover.Outcome;
import dev.stampede.common.handover.Reservation;
import dev.stampede.common.handover.StoredTicket;
import dev.stampede.common.purchase.Attempt;
import dev.stampede.common.purchase.Decision;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.common.purchase.TicketStatus;
import dev.stampede.common.purchase.Verdict;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.LiveSale;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a sale should do, as only a list of tickets and a line. It takes each step on a real sale too, and compares. */
final class SaleModel {

    static final int BUYERS = 5;

    enum Kind {
        BUY,
        JOIN,
        LEAVE,
        START,
        SERVE,
        REPEAT,
        STORE,
        CANCEL,
        RESTOCK,
        REPEAT_RESTOCK,
        LOSE_REDIS
    }

    /** {@code pick} chooses the buyer, or one of the tickets so far. */
    record Step(Kind kind, int pick, int quantity) {}

    private static final class Entry {
        final String id;
        final Attempt attempt;
        TicketStatus status;
        /** Noted when first seen, and never to change. */
        List<Integer> serials;

        Entry(String id, Attempt attempt, TicketStatus status) {
            this.id = id;
            this.attempt = attempt;
            this.status = status;
        }

        boolean holdsUnits() {
            return status == TicketStatus.RESERVED || status == TicketStatus.ORDERED;
        }
    }

    private final SaleInRedis sale;
    private final int limit;
    private final List<Entry> tickets = new ArrayList<>();
    private final List<Entry> line = new ArrayList<>();
    private final List<Sale> revisions = new ArrayList<>();
    private int total;
    private boolean started;

    SaleModel(StockMode mode, int total, int limit, boolean started) {
        var fresh = new SaleInRedis(mode, total, limit, SaleInRedis.NO_LEASE);
        this.sale = started ? fresh.load() : fresh.upcoming();
        this.total = total;
        this.limit = limit;
        this.started = started;
        revisions.add(sale.row());
    }

    void take(Step step) {
        Optional<Entry> picked =
                tickets.isEmpty() ? Optional.empty() : Optional.of(tickets.get(step.pick() % tickets.size()));
        Optional<Entry> won = picked.filter(it -> it.holdsUnits() || it.status == TicketStatus.RELEASED);
        switch (step.kind()) {
            case BUY -> buy(step.pick() % BUYERS, step.quantity(), false);
            case JOIN -> buy(step.pick() % BUYERS, 1, true);
            case LEAVE -> picked.ifPresent(this::leave);
            case START -> start();
            case SERVE ->
                assertThat(sale.serve().stream().mapToInt(count -> count).sum()).isEqualTo(serve());
            case REPEAT -> picked.ifPresent(earlier -> repeat(earlier, step.quantity()));
            case STORE -> won.ifPresent(this::store);
            case CANCEL -> won.ifPresent(this::cancel);
            case RESTOCK -> {
                sale.restock(step.quantity());
                total += step.quantity();
                revisions.add(sale.row());
            }
            case REPEAT_RESTOCK -> sale.amend(revisions.get(step.pick() % revisions.size()));
            case LOSE_REDIS -> rebuild();
        }
    }

    void checkPromises() {
        LiveSale redis = sale.live();
        assertThat(free()).as("no oversell").isNotNegative();
        assertThat(redis.available()).as("no undersell").isEqualTo(free());
        assertThat(redis.queued()).isEqualTo(units(it -> it.status == TicketStatus.RESERVED));
        assertThat(redis.waiting()).isEqualTo(line.size());
        for (long buyer = 0; buyer < BUYERS; buyer++) {
            assertThat(heldBy(buyer)).as("limits hold").isLessThanOrEqualTo(limit);
            checkTicketsOf(buyer);
        }
    }

    void checkThatEveryFreeUnitSells() {
        start();
        for (long buyer = BUYERS; free() > 0; buyer++) {
            buy(buyer, 1, false);
        }
        buy(1000, 1, false);
        if (sale.row().stockMode() == StockMode.TOKENS) {
            tickets.stream().map(it -> it.attempt.buyerId()).distinct().forEach(this::checkTicketsOf);
            assertThat(tickets.stream().filter(Entry::holdsUnits).flatMap(it -> it.serials.stream()))
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.rangeClosed(1, total).boxed().toList());
        }
    }

    private void checkTicketsOf(long buyer) {
        var shown = sale.ticketsOf(buyer).stream().collect(Collectors.toMap(Ticket::id, ticket -> ticket));
        var own = tickets.stream().filter(it -> it.attempt.buyerId() == buyer).toList();
        assertThat(shown).hasSameSizeAs(own);
        for (Entry entry : own) {
            Ticket ticket = shown.get(entry.id);
            assertThat(ticket.status()).isEqualTo(entry.status);
            assertThat(ticket.position()).isEqualTo(started && line.contains(entry) ? line.indexOf(entry) + 1 : null);
            entry.serials = entry.serials == null ? ticket.serials() : entry.serials;
            assertThat(ticket.serials()).isEqualTo(entry.serials);
        }
    }

    private void buy(long buyer, int quantity, boolean wouldWait) {
        var attempt = Attempt.of(buyer, Ids.newTimeId(), quantity, wouldWait);
        Decision decision = decide(attempt);

        int free = started && line.isEmpty() ? free() : 0;
        boolean inLine = line.stream().anyMatch(it -> it.attempt.buyerId() == buyer);
        Verdict expected;
        if (!started && !wouldWait) {
            expected = Verdict.NOT_STARTED;
        } else if (heldBy(buyer) + quantity > limit || (wouldWait && inLine)) {
            expected = Verdict.LIMIT_REACHED;
        } else if (free >= quantity || wouldWait) {
            expected = Verdict.ACCEPTED;
        } else {
            expected = free > 0 ? Verdict.NOT_ENOUGH_STOCK : Verdict.SOLD_OUT;
        }
        assertThat(decision.verdict()).isEqualTo(expected);

        if (expected == Verdict.ACCEPTED) {
            var entry = new Entry(
                    decision.ticket().id(), attempt, free >= quantity ? TicketStatus.RESERVED : TicketStatus.WAITING);
            assertThat(decision.ticket().status()).isEqualTo(entry.status);
            tickets.add(entry);
            if (entry.status == TicketStatus.WAITING) {
                line.add(entry);
            }
            if (!started) {
                line.sort(Comparator.comparingLong(it -> sale.seed.rankOf(it.attempt.buyerId())));
            }
        }
    }

    private void repeat(Entry earlier, int quantity) {
        Attempt first = earlier.attempt;
        Decision decision = decide(Attempt.of(first.buyerId(), first.key(), quantity, first.wouldWait()));
        if (quantity == first.quantity()) {
            assertThat(decision.ticket().id()).isEqualTo(earlier.id);
            assertThat(decision.ticket().status()).isEqualTo(earlier.status);
        } else {
            assertThat(decision.verdict()).isEqualTo(Verdict.KEY_REUSED);
        }
    }

    private void leave(Entry it) {
        it.status = line.remove(it) ? TicketStatus.LEFT : it.status;
        assertThat(sale.leave(it.attempt.buyerId(), it.id))
                .extracting(Ticket::status)
                .containsExactly(it.status);
    }

    private void start() {
        sale.start();
        started = true;
    }

    private int serve() {
        int count = started ? Math.min(free(), line.size()) : 0;
        IntStream.range(0, count).forEach(_ -> line.removeFirst().status = TicketStatus.RESERVED);
        return count;
    }

    /** The report may be a repeat, or come after the cancellation's. */
    private void store(Entry it) {
        assertThat(sale.report(it.id, Outcome.ORDERED, 0)).isTrue();
        it.status = it.status == TicketStatus.RESERVED ? TicketStatus.ORDERED : it.status;
    }

    private void cancel(Entry it) {
        assertThat(sale.report(it.id, Outcome.RELEASED, 0)).isTrue();
        it.status = TicketStatus.RELEASED;
    }

    private void rebuild() {
        line.clear();
        tickets.removeIf(it -> it.status != TicketStatus.ORDERED && it.status != TicketStatus.RELEASED);
        sale.wipe();
        sale.load(tickets.stream()
                .map(it -> new StoredTicket(
                        new Reservation(
                                it.id, it.attempt.buyerId(), it.attempt.key(), it.attempt.quantity(), it.serials),
                        it.holdsUnits()))
                .toArray(StoredTicket[]::new));
    }

    /** Any purchase serves the line first. */
    private Decision decide(Attempt attempt) {
        serve();
        return sale.decide(attempt).orElseThrow().decisions().getFirst();
    }

    private int free() {
        return total - units(Entry::holdsUnits);
    }

    private int heldBy(long buyer) {
        return units(it -> it.attempt.buyerId() == buyer && (it.holdsUnits() || it.status == TicketStatus.WAITING));
    }

    private int units(Predicate<Entry> which) {
        return tickets.stream()
                .filter(which)
                .mapToInt(it -> it.attempt.quantity())
                .sum();
    }
}
