package dev.stampede.cli.load;

import dev.stampede.cli.crowd.Buyer;
import dev.stampede.cli.load.LimitReport.Step;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;

/** Finds the highest rate that the shop keeps up with. Each step is a steady run of its own, with the full check. */
record LimitRun(Shop shop, LimitPlan plan, Terminal terminal) {
    LimitReport with(List<Buyer> buyers) throws InterruptedException {
        var search = new RateSearch(plan.firstRate(), plan.lowestRate(), plan.highestRate());
        List<Step> steps = new ArrayList<>();
        terminal.note("Looking for the limit of the shop at " + shop.url());
        do {
            Step step = tryRate(search.rate(), buyers);
            steps.add(step);
            // One pause of a JVM can spoil a step, so one that failed but kept to its schedule gets a second try.
            if (!step.passed() && step.report().ok() && step.report().unsent() == 0) {
                step = tryRate(search.rate(), buyers);
                steps.add(step);
            }
            search.record(step.passed());
        } while (!search.isDone() && steps.getLast().report().ok());
        return LimitReport.of(plan, steps);
    }

    private Step tryRate(int rate, List<Buyer> buyers) throws InterruptedException {
        Report report = LoadRun.quiet(shop, plan.stepAt(rate), terminal).with(buyers);
        Step step = Step.of(rate, report, plan.p99());
        // The search would go on to find the rate limiter's limit, and blame a process for it.
        Failure.when(
                report.ok() && report.metRateLimit(),
                "at %,d/s the buyers ran into their own rate limit before the shop's. Raise --buyers.".formatted(rate));
        terminal.note(step.describe());
        return step;
    }
}
