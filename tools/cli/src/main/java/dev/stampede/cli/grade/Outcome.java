package dev.stampede.cli.grade;

import dev.stampede.cli.checker.Finding;
import dev.stampede.cli.history.History;
import java.util.List;

/** What came of a stage. */
sealed interface Outcome {

    /** {@code facts} are for the sentence that says what was tried. */
    record Passed(List<Object> facts) implements Outcome {}

    record Failed(List<Finding> findings, History history) implements Outcome {}

    /** {@code why} is the key of a text. */
    record Skipped(String why) implements Outcome {}

    static Outcome of(List<Finding> findings, History history, Object... facts) {
        return findings.isEmpty() ? new Passed(List.of(facts)) : new Failed(findings, history);
    }
}
