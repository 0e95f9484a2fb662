package dev.stampede.cli.load;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.GeneratorUsage;
import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.crowd.Tally;
import dev.stampede.cli.crowd.Timeline;
import dev.stampede.cli.shop.Audit;
import dev.stampede.cli.shop.ProcessUsage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of a run.
 *
 * @param unsent purchases that were still due when a timed run ended
 * @param processes the shop's, busiest first; only in a timed run
 */
public record Report(
        boolean ok,
        Plan plan,
        Rate soldOut,
        Rate accepted,
        Rate persisted,
        long lastRowAfterLast202Millis,
        long longestWaitForOrderMillis,
        Map<String, Long> outcomes,
        Map<String, Long> retries,
        long unsent,
        Latency latencyMillis,
        GeneratorUsage generator,
        List<ProcessUsage> processes,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Payments payments,
        List<Audit> audits,
        Check check,
        List<String> notes,
        List<Timeline.Point> timeline)
        implements Result {

    public record Rate(long count, double seconds, long perSecond) {
        static Rate of(long count, Duration time) {
            long perSecond = time.isPositive() ? Math.round(count * 1e9 / time.toNanos()) : 0;
            return new Rate(count, time.toMillis() / 1000.0, perSecond);
        }

        String describe() {
            return count == 0 ? "none" : "%,d/s  (%,d in %.2f s)".formatted(perSecond, count, seconds);
        }
    }

    public record Latency(double p50, double p99, double p999, double max) {
        static Latency of(Tally tally) {
            return new Latency(
                    tally.latencyMillis(50),
                    tally.latencyMillis(99),
                    tally.latencyMillis(99.9),
                    tally.latencyMillis(100));
        }

        String describe() {
            return "p50 %,.1f ms, p99 %,.1f ms, p99.9 %,.1f ms, max %,.1f ms".formatted(p50, p99, p999, max);
        }
    }

    /** Counts of orders, except for {@code paidCents}, which is what the sandbox holds for them. */
    record Payments(long paid, long expired, long paidCents, long tooLate, long resold) {
        String describe() {
            return "%,d paid (%,d cents), %,d expired".formatted(paid, paidCents, expired)
                    + (tooLate == 0 ? "" : "; %,d payer(s) too late".formatted(tooLate))
                    + (resold == 0 ? "" : "; %,d unit(s) sold again".formatted(resold));
        }
    }

    /** The tool's own verdict, with the first few of the problems behind it. */
    record Check(boolean ok, int problemCount, List<String> problems) {
        static Check of(List<String> problems) {
            return new Check(
                    problems.isEmpty(),
                    problems.size(),
                    problems.stream().limit(20).toList());
        }

        String describe(String whatHolds) {
            return ok
                    ? "holds: " + whatHolds
                    : "FAILS with %,d problem(s)\n    %s".formatted(problemCount, String.join("\n    ", problems));
        }
    }

    static Report of(Plan plan, Crowd.Result crowd, List<ProcessUsage> processes, OrderCheck.Findings found) {
        Tally tally = crowd.tally();
        Duration untilLast202 = tally.untilLastAnswered(Purchase.ACCEPTED);
        Duration soldOutTime =
                tally.untilLastAnswered(Purchase.SOLD_OUT).minus(tally.untilFirstSent(Purchase.SOLD_OUT));
        long unsent = plan.schedule().isOpenLoop() ? plan.schedule().purchases() - tally.finished() : 0;
        return new Report(
                found.problems().isEmpty() && found.audits().stream().allMatch(Audit::ok),
                plan,
                Rate.of(tally.count(Purchase.SOLD_OUT), soldOutTime),
                Rate.of(tally.count(Purchase.ACCEPTED), untilLast202),
                Rate.of(found.orders(), found.untilLastOrder()),
                // A row can be stored before its 202 has arrived.
                Math.max(0, found.untilLastOrder().minus(untilLast202).toMillis()),
                found.longestWait().toMillis(),
                tally.outcomes(),
                tally.retries(),
                unsent,
                Latency.of(tally),
                crowd.generator(),
                processes,
                found.payments(),
                found.audits(),
                Check.of(found.problems()),
                Notes.on(plan, crowd, unsent, found.audits()),
                tally.timeline().points());
    }

    boolean metRateLimit() {
        return Notes.metRateLimit(outcomes, retries);
    }

    @Override
    public String describe() {
        List<String> rows = new ArrayList<>(List.of(
                row("Sold-out answers", soldOut.describe()),
                row("Accepted purchases", accepted.describe()),
                row("Orders persisted", persisted.describe()),
                row(
                        "Last row",
                        "%,d ms after the last 202; no order took over %,d ms"
                                .formatted(lastRowAfterLast202Millis, longestWaitForOrderMillis)),
                row("Outcomes", describe(outcomes)),
                row("Retries", describe(retries)),
                row("Latency", latencyMillis.describe()),
                row("Generator", generator.describe())));
        if (!processes.isEmpty()) {
            rows.add(row(
                    "Cores in use",
                    processes.stream().map(ProcessUsage::describe).collect(joining(", "))));
        }
        if (payments != null) {
            rows.add(row("Payments", payments.describe()));
        }
        audits.forEach(audit -> rows.add(row("Shop's audit", audit.describe())));
        rows.add(row(
                "Own check", check.describe("every 202 has exactly one order, and nobody who was refused has any")));
        if (payments != null && check.ok()) {
            rows.add(row("", "every payer's order is paid in full, and every other expired with no money kept"));
        }
        notes.forEach(note -> rows.add(row("Note", note)));
        return String.join("\n", rows);
    }

    static String describe(Map<String, Long> counts) {
        return counts.isEmpty()
                ? "none"
                : counts.entrySet().stream()
                        .map(count -> "%s %,d".formatted(count.getKey(), count.getValue()))
                        .collect(joining(", "));
    }

    static String row(String label, String value) {
        return "%-20s%s".formatted(label, value);
    }
}
