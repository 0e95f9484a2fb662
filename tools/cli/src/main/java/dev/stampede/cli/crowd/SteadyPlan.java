package dev.stampede.cli.crowd;

import dev.stampede.cli.crowd.Schedule.Stage;
import dev.stampede.cli.terminal.Durations;
import dev.stampede.cli.terminal.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run that lasts a given time, in which the buyers come again and again.
 *
 * @param stages the rate over time, or none to go as fast as the shop answers
 */
public record SteadyPlan(double seconds, List<Stage> stages) {
    private static final int MAX_STAGES = 100;

    public SteadyPlan {
        Failure.when(
                seconds > Plan.MAX_SCHEDULE.toSeconds(),
                "a run can last %d minutes at most".formatted(Plan.MAX_SCHEDULE.toMinutes()));
    }

    public static SteadyPlan of(Duration duration, @Nullable Integer rate) {
        double seconds = duration.toMillis() / 1000.0;
        if (rate == null) {
            return new SteadyPlan(seconds, List.of());
        }
        Failure.unlessBetween("--rate", rate, 1, Plan.MAX_RATE);
        return new SteadyPlan(seconds, List.of(new Stage(seconds, rate, rate)));
    }

    /** From text such as {@code 10s:2000,5s:0}. Each stage starts at the rate that the one before it reached. */
    public static SteadyPlan ofRamp(String text, int firstRate) {
        Failure.unlessBetween("--rate", firstRate, 0, Plan.MAX_RATE);
        String[] parts = text.split(",", -1);
        Failure.unlessBetween("the number of stages in --ramp", parts.length, 1, MAX_STAGES);
        List<Stage> stages = new ArrayList<>();
        int rate = firstRate;
        for (String part : parts) {
            String[] timeAndRate = part.split(":", -1);
            Failure.when(
                    timeAndRate.length != 2 || !timeAndRate[1].strip().matches("\\d{1,9}"),
                    "--ramp takes stages of TIME:RATE, such as 10s:2000,20s:2000,5s:0, not '" + part + "'");
            int target = Integer.parseInt(timeAndRate[1].strip());
            Failure.unlessBetween("a rate in --ramp", target, 0, Plan.MAX_RATE);
            stages.add(
                    new Stage(Durations.parseOrSeconds("--ramp", timeAndRate[0]).toMillis() / 1000.0, rate, target));
            rate = target;
        }
        return new SteadyPlan(stages.stream().mapToDouble(Stage::seconds).sum(), stages);
    }

    /** A closed loop ends early if it reaches {@code maxPurchases}. */
    Schedule schedule(long maxPurchases) {
        return stages.isEmpty()
                ? Schedule.closedLoop(Duration.ofMillis(Math.round(seconds * 1000)), maxPurchases)
                : Schedule.openLoop(stages);
    }
}
