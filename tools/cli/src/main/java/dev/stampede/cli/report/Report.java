package dev.stampede.cli.report;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.stream.Stream;

/** The result of a run of any kind. Its components are the fields of {@code --json}. */
public interface Report {
    /** Whether everything that was checked holds. */
    boolean ok();

    String describe();

    static String row(String label, String value) {
        return "%-20s%s".formatted(label, value);
    }

    static String list(Map<String, Long> counts) {
        Stream<String> each = counts.entrySet().stream().map(it -> "%s %,d".formatted(it.getKey(), it.getValue()));
        return counts.isEmpty() ? "none" : each.collect(joining(", "));
    }
}
