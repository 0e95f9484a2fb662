package dev.stampede.cli.report;

import static java.util.stream.Collectors.joining;

import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.Promise;
import java.util.List;
import java.util.stream.Stream;

/** The result of any drill. */
public interface DrillReport extends Report {
    List<Breach> breaches();

    @Override
    default boolean ok() {
        return breaches().isEmpty();
    }

    /** Whether only time limits were broken. A stall of the machine can cause that, but no other breach. */
    default boolean wasOnlySlow() {
        return !ok() && breaches().stream().allMatch(breach -> breach.promise() == Promise.IN_TIME);
    }

    default String verdict() {
        Stream<String> broken =
                breaches().stream().map(breach -> breach.promise().title()).distinct();
        return ok() ? "holds" : broken.collect(joining("; ", "BREACH: ", ""));
    }
}
