package dev.stampede.cli.report;

import static dev.stampede.cli.report.Report.row;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.CrowdCounts;
import dev.stampede.cli.crowd.GeneratorUsage;
import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.crowd.Schedule;
import dev.stampede.cli.crowd.Timeline;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.targets.Audit;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.ProcessUsage;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.targets.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of a run of {@code load}.
 *
 * @param unsent purchases that were still due when a timed run ended
 * @param processes the shop's, busiest first; only in a timed run
 * @param notes what a reader must know before taking the rates for the shop's speed; none of it fails the run
 */
public record LoadReport(
        boolean ok,
        Plan plan,
        Rate soldOut,
        Rate accepted,
        @JsonUnwrapped Storing storing,
        Map<String, Long> outcomes,
        Map<String, Long> retries,
        long unsent,
        Latency latencyMillis,
        GeneratorUsage generator,
        List<ProcessUsage> processes,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Payments payments,
        List<Audit> audits,
        OwnCheck check,
        List<String> notes,
        List<Timeline.Point> timeline)
        implements Report {
    private static final String RATE_LIMITED = "rate_limited";

    public record Rate(long count, double seconds, long perSecond) {
        static Rate of(long count, long nanos) {
            return new Rate(count, Math.round(nanos / 1e6) / 1000.0, nanos > 0 ? Math.round(count * 1e9 / nanos) : 0);
        }

        String describe() {
            return count == 0 ? "none" : "%,d/s  (%,d in %.2f s)".formatted(perSecond, count, seconds);
        }
    }

    public record Latency(double p50, double p99, double p999, double max) {
        String describe() {
            return "p50 %,.1f ms, p99 %,.1f ms, p99.9 %,.1f ms, max %,.1f ms".formatted(p50, p99, p999, max);
        }
    }

    /** How fast the orders were stored. An order's time is its {@code createdAt}, which can be before its 202. */
    public record Storing(Rate persisted, long lastRowAfterLast202Millis, long longestWaitForOrderMillis) {
        /** Also adds the orders to the tally's timeline. */
        static Storing of(CrowdCounts tally, History history, Map<String, Order> orders) {
            long start = history.timeOf(tally.startNanos());
            long untilLast = 0;
            for (Order order : orders.values()) {
                long sinceStart = Duration.ofMillis(order.createdAt() - start).toNanos();
                tally.timeline().recordOrder(tally.startNanos() + sinceStart);
                untilLast = Math.max(untilLast, sinceStart);
            }
            long longestWait = 0;
            for (Exchange accepted : history.where(Exchange::isAccepted)) {
                Order order = orders.get(accepted.answer().id());
                longestWait = Math.max(longestWait, order == null ? 0 : order.createdAt() - accepted.answeredAt());
            }
            long afterLast202 =
                    Math.max(0, untilLast - tally.span(Purchase.ACCEPTED).to()) / 1_000_000;
            return new Storing(Rate.of(orders.size(), untilLast), afterLast202, longestWait);
        }

        String describe() {
            return "%,d ms after the last 202; no order took over %,d ms"
                    .formatted(lastRowAfterLast202Millis, longestWaitForOrderMillis);
        }
    }

    /** Counts of orders, except for {@code paidCents}, which is what the sandbox holds for them. */
    public record Payments(long paid, long expired, long paidCents, long tooLate, long resold) {
        public static Payments of(ShopRecords records, long tooLate) {
            long cents = records.transactions().values().stream()
                    .mapToLong(Transaction::keptCents)
                    .sum();
            long resold = records.sales().stream()
                    .mapToLong(sale -> Math.max(0, sale.orders().size() - sale.total()))
                    .sum();
            return new Payments(records.count("paid"), records.count("expired"), cents, tooLate, resold);
        }

        String describe() {
            return "%,d paid (%,d cents), %,d expired".formatted(paid, paidCents, expired)
                    + (tooLate == 0 ? "" : "; %,d payer(s) too late".formatted(tooLate))
                    + (resold == 0 ? "" : "; %,d unit(s) sold again".formatted(resold));
        }
    }

    /** What a run has found. */
    public record Findings(
            History history,
            ShopRecords records,
            List<Breach> breaches,
            @Nullable Payments payments) {}

    public static LoadReport of(Plan plan, Crowd.Result crowd, List<ProcessUsage> processes, Findings found) {
        CrowdCounts tally = crowd.tally();
        CrowdCounts.Span soldOut = tally.span(Purchase.SOLD_OUT);
        List<Audit> audits = found.records().audits();
        long unsent = plan.schedule().isOpenLoop() ? plan.schedule().purchases() - tally.finished() : 0;
        return new LoadReport(
                found.breaches().isEmpty() && audits.stream().allMatch(Audit::ok),
                plan,
                Rate.of(soldOut.count(), soldOut.to() - soldOut.from()),
                Rate.of(
                        tally.count(Purchase.ACCEPTED),
                        tally.span(Purchase.ACCEPTED).to()),
                Storing.of(tally, found.history(), found.records().orders()),
                tally.outcomes(),
                tally.retries(),
                unsent,
                new Latency(
                        tally.latencyMillis(50),
                        tally.latencyMillis(99),
                        tally.latencyMillis(99.9),
                        tally.latencyMillis(100)),
                crowd.generator(),
                processes,
                found.payments(),
                audits,
                OwnCheck.of(found.breaches(), found.history()),
                notesOn(plan, crowd, unsent, audits),
                tally.timeline().points());
    }

    public boolean metRateLimit() {
        return outcomes.containsKey(RATE_LIMITED) || retries.containsKey(RATE_LIMITED);
    }

    @Override
    public String describe() {
        List<String> rows = new ArrayList<>(List.of(
                row("Sold-out answers", soldOut.describe()),
                row("Accepted purchases", accepted.describe()),
                row("Orders persisted", storing.persisted().describe()),
                row("Last row", storing.describe()),
                row("Outcomes", Report.list(outcomes)),
                row("Retries", Report.list(retries)),
                row("Latency", latencyMillis.describe()),
                row("Generator", generator.describe())));
        if (!processes.isEmpty()) {
            String cores = processes.stream().map(ProcessUsage::describe).collect(joining(", "));
            rows.add(row("Cores in use", cores));
        }
        if (payments != null) {
            rows.add(row("Payments", payments.describe()));
        }
        rows.addAll(check.rows(audits, "every 202 has exactly one order, and nobody who was refused has any"));
        if (payments != null && check.ok()) {
            rows.add(row("", "every payer's order is paid in full, and every other expired with no money kept"));
        }
        notes.forEach(note -> rows.add(row("Note", note)));
        return String.join("\n", rows);
    }

    private static List<String> notesOn(Plan plan, Crowd.Result crowd, long unsent, List<Audit> audits) {
        CrowdCounts tally = crowd.tally();
        List<String> notes = new ArrayList<>();
        if (crowd.generator().wasTheLimit()) {
            notes.add("The generator was the limit: its one thread had no time to spare. The shop may be faster.");
        }
        if (tally.count(RATE_LIMITED) > 0 || tally.retries().containsKey(RATE_LIMITED)) {
            notes.add("Buyers ran into their rate limit, which slowed the crowd. Raise --buyers.");
        }
        if (unsent > 0) {
            notes.add("%,d purchases were never sent, because the run fell behind its schedule.".formatted(unsent));
        }
        Schedule schedule = plan.schedule();
        if (plan.steady() != null && !schedule.isOpenLoop() && tally.finished() == schedule.purchases()) {
            notes.add("The run ended early, at its limit of %,d purchases.".formatted(tally.finished()));
        }
        for (Audit audit : audits) {
            if (audit.total() > plan.stock()) {
                notes.add("Sale %s was restocked during the run, from %,d to %,d units."
                        .formatted(audit.saleId(), plan.stock(), audit.total()));
            }
        }
        return notes;
    }
}
