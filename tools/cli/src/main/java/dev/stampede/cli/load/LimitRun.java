package dev.stampede.cli.load;

import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.crowd.SteadyPlan;
import dev.stampede.cli.report.LimitReport;
import dev.stampede.cli.report.LimitReport.Step;
import dev.stampede.cli.report.LoadReport;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the highest rate that the shop keeps up with. Each step is a steady run of its own, with the full check.
 *
 * @param stepLength how long each rate is held
 * @param p99 the latency that 99% of a step's purchases must stay within
 */
record LimitRun(Plan.Size size, int firstRate, Duration stepLength, Duration p99) {
    Plan planAt(int rate) {
        return Plan.steady(size, null, rate, SteadyPlan.of(stepLength, rate));
    }

    LimitReport run(Shop shop, List<Buyer> buyers, Terminal terminal) {
        // Below the lowest rate a step has too few purchases for a p99, and above the highest too many to check.
        int lowest = (int) Math.ceilDiv(100 * 1000, stepLength.toMillis());
        int highest = (int) Math.min(Plan.MAX_RATE, Plan.MAX_TICKETS * 1000L / stepLength.toMillis());
        var search = new RateSearch(firstRate, lowest, highest);
        List<Step> steps = new ArrayList<>();
        terminal.note("Looking for the limit of the shop at " + shop.url());
        do {
            var run = new LoadRun(shop, planAt(search.rate()), buyers, terminal);
            Step step = tryRate(search.rate(), run);
            steps.add(step);
            // One pause of a JVM can spoil a step, so one that failed but kept to its schedule gets a second try.
            if (!step.passed() && step.report().ok() && step.report().unsent() == 0) {
                steps.add(tryRate(search.rate(), run));
            }
            search.record(steps.getLast().passed());
        } while (!search.isDone() && steps.getLast().report().ok());
        return LimitReport.of(p99, steps);
    }

    private Step tryRate(int rate, LoadRun run) {
        LoadReport report = run.run(_ -> {});
        // The search would go on to find the rate limiter's limit, and blame a process for it.
        Failure.when(
                report.ok() && report.metRateLimit(),
                "at %,d/s the buyers ran into their own rate limit before the shop's. Raise --buyers.".formatted(rate));
        Step step = Step.of(rate, report, p99);
        run.terminal().note(step.describe());
        return step;
    }
}
