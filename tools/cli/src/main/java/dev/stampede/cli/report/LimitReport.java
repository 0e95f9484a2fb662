package dev.stampede.cli.load;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.cli.shop.ProcessUsage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code --find-limit}.
 *
 * @param report of the step at the limit; or of the last step, if none passed or its orders were wrong
 */
record LimitReport(@JsonUnwrapped Report report, Limit limit, List<Step> steps) implements Result {
    private static final Duration STORED_WITHIN = Duration.ofSeconds(1);
    private static final String GENERATOR = "load generator";

    /**
     * The highest rate that passed, or 0.
     *
     * @param p99Millis the latency that was allowed
     * @param bottleneck the busiest process at the next higher rate
     * @param reason what went wrong at that rate
     */
    record Limit(int perSecond, long p99Millis, String bottleneck, String reason) {}

    /** One rate that was tried. {@code shortfall} says why it did not pass. */
    record Step(
            int perSecond,
            boolean passed,
            double p99Millis,
            long longestWaitForOrderMillis,
            String busiest,
            @Nullable String shortfall,
            @JsonIgnore Report report) {

        static Step of(int rate, Report report, Duration p99) {
            String shortfall = shortfallOf(report, p99);
            return new Step(
                    rate,
                    shortfall == null,
                    report.latencyMillis().p99(),
                    report.longestWaitForOrderMillis(),
                    busiestIn(report),
                    shortfall,
                    report);
        }

        String describe() {
            return "%,9d/s  p99 %,7.1f ms  stored within %,5d ms  %s"
                    .formatted(perSecond, p99Millis, longestWaitForOrderMillis, passed ? "keeps up" : shortfall);
        }
    }

    static LimitReport of(LimitPlan plan, List<Step> steps) {
        Step last = steps.getLast();
        Optional<Step> best = steps.stream().filter(Step::passed).max(comparingInt(Step::perSecond));
        int bestRate = best.map(Step::perSecond).orElse(0);
        Optional<Step> above =
                steps.stream().filter(step -> step.perSecond() > bestRate).min(comparingInt(Step::perSecond));
        var limit = new Limit(
                bestRate,
                plan.p99().toMillis(),
                above.orElse(last).busiest(),
                above.map(step -> "at %,d/s, %s".formatted(step.perSecond(), step.shortfall()))
                        .orElse("a higher rate would make more orders than can be checked. Lower --duration"));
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
        return String.join(
                "\n",
                report.describe(),
                "",
                Report.row("Limit", found),
                Report.row("What failed", limit.reason()),
                Report.row("Busiest process", limit.bottleneck()));
    }

    private static @Nullable String shortfallOf(Report report, Duration p99) {
        long missing = report.plan().schedule().purchases() - report.accepted().count();
        if (!report.ok()) {
            return "the orders were wrong";
        }
        if (missing > 0) {
            return "%,d purchases were not accepted in time".formatted(missing);
        }
        if (report.longestWaitForOrderMillis() > STORED_WITHIN.toMillis()) {
            return "an order took over 1 s to be stored";
        }
        return report.latencyMillis().p99() > p99.toMillis() ? "p99 was over %,d ms".formatted(p99.toMillis()) : null;
    }

    private static String busiestIn(Report report) {
        if (report.generator().wasTheLimit()) {
            return GENERATOR;
        }
        if (report.processes().isEmpty()) {
            return "unknown";
        }
        ProcessUsage busiest = report.processes().getFirst();
        return busiest.cores() >= report.generator().cores() ? busiest.name() : GENERATOR;
    }
}
