package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Ids;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketStatus;
import dev.stampede.contracts.report.Outcome;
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
        REPAIR,
        LOSE_REDIS
    }

    /** {@code pick} chooses the buyer, or one of the tickets so far. */
    record Step(Kind kind, int pick, int quantity) {}

    private static final class Entry {
        final String id;
        final Purchase purchase;
        TicketStatus status;
        /** Noted when first seen, and never to change. */
        List<Integer> serials;

        Entry(String id, Purchase purchase, TicketStatus status) {
            this.id = id;
            this.purchase = purchase;
            this.status = status;
        }

        boolean isInMySql() {
            return status == TicketStatus.ORDERED || status == TicketStatus.RELEASED;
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
            case REPAIR -> repair();
            case LOSE_REDIS -> loseRedis();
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
        take(new Step(Kind.SERVE, 0, 0));
        for (long buyer = BUYERS; free() > 0; buyer++) {
            buy(buyer, 1, false);
        }
        buy(1000, 1, false);
        if (sale.row().stockMode() == StockMode.TOKENS) {
            tickets.stream().map(it -> it.purchase.buyerId()).distinct().forEach(this::checkTicketsOf);
            assertThat(tickets.stream().filter(Entry::holdsUnits).flatMap(it -> it.serials.stream()))
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.rangeClosed(1, total).boxed().toList());
        }
    }

    private void checkTicketsOf(long buyer) {
        var shown = sale.ticketsOf(buyer).stream().collect(Collectors.toMap(Ticket::id, ticket -> ticket));
        var own = tickets.stream().filter(it -> it.purchase.buyerId() == buyer).toList();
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
        var purchase = sale.purchase(buyer, Ids.newTimeId(), quantity, wouldWait);
        Result result = decide(purchase);

        int free = started ? free() - line.size() : 0;
        boolean inLine = line.stream().anyMatch(it -> it.purchase.buyerId() == buyer);
        String expected;
        if (!started && !wouldWait) {
            expected = "not_started";
        } else if (heldBy(buyer) + quantity > limit || (wouldWait && inLine && free < 1)) {
            expected = "limit_reached";
        } else if (free >= quantity || wouldWait) {
            expected = "accepted";
        } else {
            expected = free > 0 ? "not_enough_stock" : "sold_out";
        }
        assertThat(result.code()).isEqualTo(expected);

        if (expected.equals("accepted")) {
            var entry = new Entry(
                    result.ticket().id(), purchase, free >= quantity ? TicketStatus.RESERVED : TicketStatus.WAITING);
            assertThat(result.ticket().status()).isEqualTo(entry.status);
            tickets.add(entry);
            if (entry.status == TicketStatus.WAITING) {
                line.add(entry);
            }
            if (!started) {
                line.sort(Comparator.comparingLong(it -> sale.seed.rankOf(it.purchase.buyerId())));
            }
        }
    }

    private void repeat(Entry earlier, int quantity) {
        Purchase first = earlier.purchase;
        Result result = decide(sale.purchase(first.buyerId(), first.key(), quantity, first.waitInLine()));
        if (quantity == first.quantity()) {
            assertThat(result.ticket().id()).isEqualTo(earlier.id);
            assertThat(result.ticket().status()).isEqualTo(earlier.status);
        } else {
            assertThat(result.code()).isEqualTo("key_reused");
        }
    }

    private void leave(Entry it) {
        boolean waiting = line.remove(it);
        it.status = waiting ? TicketStatus.LEFT : it.status;
        assertThat(sale.leave(it.purchase.buyerId(), it.id)).isEqualTo(waiting);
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
        List<String> batch = sale.store(it.id);
        tickets.stream()
                .filter(entry -> batch.contains(entry.id) && entry.status == TicketStatus.RESERVED)
                .forEach(entry -> entry.status = TicketStatus.ORDERED);
    }

    private void cancel(Entry it) {
        assertThat(sale.report(ticketOf(it), Outcome.RELEASED)).isTrue();
        it.status = TicketStatus.RELEASED;
    }

    /** It waits until the stream has drained, and keeps the line. */
    private void repair() {
        tickets.stream()
                .filter(it -> it.status == TicketStatus.RESERVED)
                .forEach(it -> it.status = TicketStatus.ORDERED);
        tickets.removeIf(it -> it.status == TicketStatus.LEFT);
        sale.repair(ticketsInMySql());
    }

    private void loseRedis() {
        line.clear();
        tickets.removeIf(it -> !it.isInMySql());
        sale.wipe();
        sale.load(ticketsInMySql());
    }

    private Ticket[] ticketsInMySql() {
        return tickets.stream()
                .filter(Entry::isInMySql)
                .map(this::ticketOf)
                .sorted(Comparator.comparing(Ticket::id))
                .toArray(Ticket[]::new);
    }

    private Ticket ticketOf(Entry it) {
        Purchase purchase = it.purchase;
        return new Ticket(
                it.id,
                "" + sale.id,
                "" + purchase.buyerId(),
                purchase.quantity(),
                it.status,
                null,
                null,
                it.serials,
                purchase.key(),
                null);
    }

    private Result decide(Purchase purchase) {
        return sale.decide(purchase).getFirst();
    }

    private int free() {
        return total - units(Entry::holdsUnits);
    }

    private int heldBy(long buyer) {
        return units(it -> it.purchase.buyerId() == buyer && (it.holdsUnits() || it.status == TicketStatus.WAITING));
    }

    private int units(Predicate<Entry> which) {
        return tickets.stream()
                .filter(which)
                .mapToInt(it -> it.purchase.quantity())
                .sum();
    }
}
