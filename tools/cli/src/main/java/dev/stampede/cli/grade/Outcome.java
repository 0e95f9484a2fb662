package dev.stampede.cli.grade;

import dev.stampede.cli.checker.Finding;
import dev.stampede.cli.history.History;
import java.util.List;

/** What came of a stage. */
sealed interface Outcome {

    /** {@code facts} are for the sentence that says what was tried. */
    record Passed(List<Object> facts) implements Outcome {}

    record Failed(List<Finding> findings, History history) implements Outcome {}

    /** {@code why} is the key of a text, which may quote a reply. */
    record Skipped(String why, String reply) implements Outcome {

        Skipped(String why) {
            this(why, "");
        }
    }

    static Outcome of(List<Finding> findings, History history, Object... facts) {
        return findings.isEmpty() ? new Passed(List.of(facts)) : new Failed(findings, history);
    }
}
