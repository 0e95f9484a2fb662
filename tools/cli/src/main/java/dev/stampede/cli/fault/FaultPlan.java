package dev.stampede.cli.fault;

import java.util.List;
import java.util.stream.Stream;

/**
 * Which faults come when.
 *
 * @param inTurn true if each step starts from the end of the one before, and false if from the start of the plan
 */
public record FaultPlan(boolean inTurn, List<Step> steps) {
    public record Step(int startMillis, int lengthMillis, Fault fault) {}

    /** One after the other, each for this long. */
    public static FaultPlan lasting(int seconds, Fault... faults) {
        return new FaultPlan(
                true, Stream.of(faults).map(fault -> at(0, seconds, fault)).toList());
    }

    public static FaultPlan timed(Step... steps) {
        return new FaultPlan(false, List.of(steps));
    }

    public static Step at(double second, double forSeconds, Fault fault) {
        return new Step((int) (1000 * second), (int) (1000 * forSeconds), fault);
    }
}
