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
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Random histories against the scripts, beside a model that is only a list of tickets. */
class SaleModelTest {

    private static final int BUYERS = 5;

    enum Kind {
        BUY,
        REPEAT,
        STORE,
        CANCEL,
        RESTOCK,
        REPEAT_RESTOCK,
        LOSE_REDIS
    }

    /** {@code pick} chooses the buyer, or one of the tickets so far. */
    record Step(Kind kind, int pick, int quantity) {}

    @Provide
    Arbitrary<List<Step>> histories() {
        Arbitrary<Kind> kinds = Arbitraries.of(Kind.class);
        Arbitrary<Kind> mostlyBuying = Arbitraries.oneOf(kinds, kinds, Arbitraries.just(Kind.BUY));
        return Combinators.combine(
                        mostlyBuying,
                        Arbitraries.integers().between(0, 99),
                        Arbitraries.integers().between(1, 3))
                .as(Step::new)
                .list()
                .ofMinSize(10)
                .ofMaxSize(50);
    }

    @Property(tries = 150, seed = "20261225")
    void noHistoryOversellsUndersellsOrPassesALimit(
            @ForAll StockMode mode,
            @ForAll @IntRange(min = 1, max = 8) int stock,
            @ForAll @IntRange(min = 1, max = 4) int limit,
            @ForAll("histories") List<Step> history) {
        var model = new Model(new SaleInRedis(mode, stock, limit, SaleInRedis.NO_LEASE).load(), stock, limit);
        for (Step step : history) {
            model.take(step);
            model.checkPromises();
        }
        model.checkThatEveryFreeUnitSells();
    }

    private static final class Model {

        private static final class Won {
            final Reservation ticket;
            TicketStatus status = TicketStatus.RESERVED;

            Won(Reservation ticket) {
                this.ticket = ticket;
            }
        }

        private final SaleInRedis sale;
        private final int limit;
        private final List<Won> won = new ArrayList<>();
        private final List<Sale> revisions = new ArrayList<>();
        private int total;

        Model(SaleInRedis sale, int total, int limit) {
            this.sale = sale;
            this.total = total;
            this.limit = limit;
            revisions.add(sale.row());
        }

        void take(Step step) {
            Optional<Won> picked = won.isEmpty() ? Optional.empty() : Optional.of(won.get(step.pick() % won.size()));
            switch (step.kind()) {
                case BUY -> buy(step.pick() % BUYERS, step.quantity());
                case REPEAT -> picked.ifPresent(earlier -> repeat(earlier, step.quantity()));
                case STORE -> picked.ifPresent(this::store);
                case CANCEL -> picked.ifPresent(this::cancel);
                case RESTOCK -> {
                    sale.restock(step.quantity());
                    total += step.quantity();
                    revisions.add(sale.row());
                }
                case REPEAT_RESTOCK -> sale.amend(revisions.get(step.pick() % revisions.size()));
                case LOSE_REDIS -> rebuild();
            }
        }

        private void buy(long buyer, int quantity) {
            int free = total - units(live());
            Verdict expected;
            if (units(live().filter(it -> it.ticket.buyerId() == buyer)) + quantity > limit) {
                expected = Verdict.LIMIT_REACHED;
            } else if (free >= quantity) {
                expected = Verdict.ACCEPTED;
            } else {
                expected = free > 0 ? Verdict.NOT_ENOUGH_STOCK : Verdict.SOLD_OUT;
            }
            var attempt = new Attempt(buyer, Ids.newTimeId(), quantity);
            Decision decision = decide(attempt);
            assertThat(decision.verdict()).isEqualTo(expected);
            if (expected == Verdict.ACCEPTED) {
                won.add(new Won(new Reservation(
                        decision.ticket().id(),
                        buyer,
                        attempt.key(),
                        quantity,
                        decision.ticket().serials())));
            }
        }

        private void repeat(Won earlier, int quantity) {
            Decision decision = decide(new Attempt(earlier.ticket.buyerId(), earlier.ticket.key(), quantity));
            if (quantity == earlier.ticket.quantity()) {
                assertThat(decision.ticket().id()).isEqualTo(earlier.ticket.id());
                assertThat(decision.ticket().status()).isEqualTo(earlier.status);
                assertThat(decision.ticket().serials()).isEqualTo(earlier.ticket.serials());
            } else {
                assertThat(decision.verdict()).isEqualTo(Verdict.KEY_REUSED);
            }
        }

        /** The report may be a repeat, or come after the cancellation's. */
        private void store(Won it) {
            assertThat(sale.report(it.ticket.id(), Outcome.ORDERED, 0)).isTrue();
            it.status = it.status == TicketStatus.RESERVED ? TicketStatus.ORDERED : it.status;
        }

        private void cancel(Won it) {
            assertThat(sale.report(it.ticket.id(), Outcome.RELEASED, 0)).isTrue();
            it.status = TicketStatus.RELEASED;
        }

        private void rebuild() {
            won.removeIf(it -> it.status == TicketStatus.RESERVED);
            sale.wipe();
            sale.load(won.stream()
                    .map(it -> new StoredTicket(it.ticket, it.status == TicketStatus.ORDERED))
                    .toArray(StoredTicket[]::new));
        }

        void checkPromises() {
            LiveSale redis = sale.live();
            assertThat(units(live())).as("no oversell").isLessThanOrEqualTo(total);
            assertThat(redis.available() + units(live())).as("no undersell").isEqualTo(total);
            assertThat(redis.queued()).isEqualTo(units(won.stream().filter(it -> it.status == TicketStatus.RESERVED)));
            for (long buyer = 0; buyer < BUYERS; buyer++) {
                int held = sale.ticketsOf(buyer).stream()
                        .filter(it -> it.status() != TicketStatus.RELEASED)
                        .mapToInt(Ticket::quantity)
                        .sum();
                assertThat(held).as("limits hold").isLessThanOrEqualTo(limit);
            }
        }

        void checkThatEveryFreeUnitSells() {
            for (int free = total - units(live()); free >= 0; free--) {
                buy(BUYERS + (long) free, 1);
            }
            assertThat(units(live())).isEqualTo(total);
            if (sale.row().stockMode() == StockMode.TOKENS) {
                assertThat(live().flatMap(it -> it.ticket.serials().stream()))
                        .containsExactlyInAnyOrderElementsOf(
                                IntStream.rangeClosed(1, total).boxed().toList());
            }
        }

        private Decision decide(Attempt attempt) {
            return sale.decide(attempt).orElseThrow().decisions().getFirst();
        }

        private Stream<Won> live() {
            return won.stream().filter(it -> it.status != TicketStatus.RELEASED);
        }

        private static int units(Stream<Won> tickets) {
            return tickets.mapToInt(it -> it.ticket.quantity()).sum();
        }
    }
}
