package dev.stampede.cli.report;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.cli.targets.ProcessUsage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code load --find-limit}.
 *
 * @param report of the step at the limit; or of the last step, if none passed or its orders were wrong
 */
public record LimitReport(@JsonUnwrapped LoadReport report, Limit limit, List<Step> steps) implements Report {
    private static final int STORED_WITHIN_MILLIS = 1000;

    /**
     * The highest rate that passed, or 0.
     *
     * @param p99Millis the latency that was allowed
     * @param bottleneck the busiest process at the next higher rate
     * @param reason what went wrong at that rate
     */
    record Limit(int perSecond, long p99Millis, String bottleneck, String reason) {}

    /** One rate that was tried. {@code shortfall} says why it did not pass. */
    public record Step(
            int perSecond,
            boolean passed,
            double p99Millis,
            long longestWaitForOrderMillis,
            String busiest,
            @Nullable String shortfall,
            @JsonIgnore LoadReport report) {
        public static Step of(int rate, LoadReport report, Duration allowedP99) {
            String shortfall = shortfallOf(report, allowedP99);
            double p99 = report.latencyMillis().p99();
            long longestWait = report.storing().longestWaitForOrderMillis();
            return new Step(rate, shortfall == null, p99, longestWait, busiestIn(report), shortfall, report);
        }

        public String describe() {
            return "%,9d/s  p99 %,7.1f ms  stored within %,5d ms  %s"
                    .formatted(perSecond, p99Millis, longestWaitForOrderMillis, passed ? "keeps up" : shortfall);
        }
    }

    public static LimitReport of(Duration allowedP99, List<Step> steps) {
        Step last = steps.getLast();
        Optional<Step> best = steps.stream().filter(Step::passed).max(comparingInt(Step::perSecond));
        int bestRate = best.map(Step::perSecond).orElse(0);
        Optional<Step> above =
                steps.stream().filter(step -> step.perSecond() > bestRate).min(comparingInt(Step::perSecond));
        String reason = above.map(step -> "at %,d/s, %s".formatted(step.perSecond(), step.shortfall()))
                .orElse("a higher rate would make more orders than can be checked. Lower --duration");
        var limit =
                new Limit(bestRate, allowedP99.toMillis(), above.orElse(last).busiest(), reason);
        return new LimitReport(last.report().ok() ? best.orElse(last).report() : last.report(), limit, steps);
    }

    @Override
    public boolean ok() {
        return report.ok();
    }

    @Override
    public String describe() {
        String found = limit.perSecond() == 0
                ? "none: the shop kept up with no rate that was tried"
                : "%,d/s, stored within 1 s at a p99 of %,d ms".formatted(limit.perSecond(), limit.p99Millis());
        return report.describe() + "\n\n" + Report.row("Limit", found) + "\n"
                + Report.row("What failed", limit.reason()) + "\n"
                + Report.row("Busiest process", limit.bottleneck());
    }

    private static @Nullable String shortfallOf(LoadReport report, Duration p99) {
        long missing = report.plan().schedule().purchases() - report.accepted().count();
        if (!report.ok()) {
            return "the orders were wrong";
        }
        if (missing > 0) {
            return "%,d purchases were not accepted in time".formatted(missing);
        }
        if (report.storing().longestWaitForOrderMillis() > STORED_WITHIN_MILLIS) {
            return "an order took over 1 s to be stored";
        }
        return report.latencyMillis().p99() > p99.toMillis() ? "p99 was over %,d ms".formatted(p99.toMillis()) : null;
    }

    private static String busiestIn(LoadReport report) {
        List<ProcessUsage> processes = report.processes();
        boolean usedMore = !processes.isEmpty()
                && report.generator().cores() > processes.getFirst().cores();
        if (usedMore || report.generator().wasTheLimit()) {
            return "load generator";
        }
        return processes.isEmpty() ? "unknown" : processes.getFirst().name();
    }
}
