package dev.stampede.cli.load;

import static java.util.stream.Collectors.joining;

import dev.stampede.cli.shop.Audit;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The result of a run. Its components are the fields of {@code --json}. */
record Report(
        boolean ok,
        Plan plan,
        Rate soldOut,
        Rate accepted,
        Rate persisted,
        long lastRowAfterLast202Millis,
        Map<String, Long> outcomes,
        Map<String, Long> retries,
        Latency latencyMillis,
        List<Audit> audits,
        Check check) {

    record Rate(long count, double seconds, long perSecond) {
        static Rate of(long count, Duration time) {
            long perSecond = time.isPositive() ? Math.round(count * 1e9 / time.toNanos()) : 0;
            return new Rate(count, time.toMillis() / 1000.0, perSecond);
        }

        String describe() {
            return count == 0 ? "none" : "%,d/s  (%,d in %.2f s)".formatted(perSecond, count, seconds);
        }
    }

    record Latency(double p50, double p99, double p999, double max) {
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

    /** The tool's own verdict, with the first few of the problems behind it. */
    record Check(boolean ok, int problemCount, List<String> problems) {
        static Check of(List<String> problems) {
            return new Check(
                    problems.isEmpty(),
                    problems.size(),
                    problems.stream().limit(20).toList());
        }

        String describe() {
            return ok
                    ? "holds: every 202 has exactly one order, and nobody who was refused has any"
                    : "FAILS with %,d problem(s)\n    %s".formatted(problemCount, String.join("\n    ", problems));
        }
    }

    static Report of(
            Plan plan, Tally tally, long orders, Duration untilLastRow, List<Audit> audits, List<String> problems) {
        Duration untilLast202 = tally.untilLastAnswered(Purchase.ACCEPTED);
        Duration soldOutTime =
                tally.untilLastAnswered(Purchase.SOLD_OUT).minus(tally.untilFirstSent(Purchase.SOLD_OUT));
        return new Report(
                problems.isEmpty() && audits.stream().allMatch(Audit::ok),
                plan,
                Rate.of(tally.count(Purchase.SOLD_OUT), soldOutTime),
                Rate.of(tally.count(Purchase.ACCEPTED), untilLast202),
                Rate.of(orders, untilLastRow),
                // A row can be stored before its 202 has arrived.
                Math.max(0, untilLastRow.minus(untilLast202).toMillis()),
                tally.outcomes(),
                tally.retries(),
                Latency.of(tally),
                audits,
                Check.of(problems));
    }

    String describe() {
        return String.join(
                "\n",
                row("Sold-out answers", soldOut.describe()),
                row("Accepted purchases", accepted.describe()),
                row("Orders persisted", persisted.describe()),
                row("Last row", "%,d ms after the last 202".formatted(lastRowAfterLast202Millis)),
                row("Outcomes", describe(outcomes)),
                row("Retries", describe(retries)),
                row("Latency", latencyMillis.describe()),
                audits.stream()
                        .map(audit -> row("Shop's audit", audit.describe()))
                        .collect(joining("\n")),
                row("Own check", check.describe()));
    }

    private static String describe(Map<String, Long> counts) {
        return counts.isEmpty()
                ? "none"
                : counts.entrySet().stream()
                        .map(count -> "%s %,d".formatted(count.getKey(), count.getValue()))
                        .collect(joining(", "));
    }

    private static String row(String label, String value) {
        return "%-20s%s".formatted(label, value);
    }
}
