package dev.stampede.cli.load;

import java.time.Duration;

/**
 * What {@code --find-limit} tries.
 *
 * @param step how long each rate is held
 * @param p99 the latency that 99% of a step's purchases must stay within
 */
record LimitPlan(Plan.Size size, int firstRate, Duration step, Duration p99) {
    Plan firstStep() {
        return stepAt(firstRate);
    }

    Plan stepAt(int rate) {
        return Plan.steady(size, null, rate, SteadyPlan.of(step, rate));
    }

    /** The search gives up below this, where a step has too few purchases for a p99. */
    int lowestRate() {
        return (int) Math.ceilDiv(100 * 1000, step.toMillis());
    }

    /** Above this, a step would make more orders than can be checked. */
    int highestRate() {
        return (int) Math.min(Plan.MAX_RATE, Plan.MAX_TICKETS * 1000L / step.toMillis());
    }
}
