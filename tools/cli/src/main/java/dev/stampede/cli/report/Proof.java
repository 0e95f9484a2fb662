package dev.stampede.cli.report;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.Promise;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.InjectedFault;
import dev.stampede.cli.history.Request;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A breach, with the few requests that prove it and the faults around them. The times are those of the shop's logs. */
public record Proof(String promise, String what, List<String> timeline) {
    private static final int CASES_OF_A_PROMISE = 3;

    /** Of a longer timeline, this many requests are shown at each end. */
    private static final int FIRST_AND_LAST = 3;

    /** A fault that comes just after an answer may be what undoes it. */
    private static final int FAULT_FOLLOWS_MILLIS = 2500;

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS").withZone(ZoneId.systemDefault());

    /** Those of the first few cases of each promise. */
    public static List<Proof> of(List<Breach> breaches, History history) {
        return Stream.of(Promise.values())
                .flatMap(promise ->
                        breaches.stream().filter(it -> it.promise() == promise).limit(CASES_OF_A_PROMISE))
                .map(breach -> new Proof(breach.promise().title(), breach.what(), timelineOf(breach, history)))
                .toList();
    }

    /** Every fault and every request. */
    public static List<String> wholeTimeline(History history) {
        return lines(history.exchanges(), history.faults());
    }

    public String describe() {
        return timeline.stream()
                .map(line -> "\n  " + line)
                .collect(joining("", "\nBREACH of \"" + promise + "\": " + what, ""));
    }

    private static List<String> timelineOf(Breach breach, History history) {
        // The other attempts of a request belong to it.
        Set<Request> requests =
                history.where(breach.proof()).stream().map(Exchange::request).collect(toSet());
        var shown = new ArrayList<>(history.where(exchange -> requests.contains(exchange.request())));
        if (shown.isEmpty()) {
            return List.of();
        }
        int leftOut = shown.size() - 2 * FIRST_AND_LAST;
        if (leftOut > 0) {
            shown.subList(FIRST_AND_LAST, FIRST_AND_LAST + leftOut).clear();
        }
        Exchange first = shown.stream().filter(breach.proof()).findFirst().orElse(shown.getFirst());
        long until = first.answeredAt() + FAULT_FOLLOWS_MILLIS;
        var faults = history.faults().stream()
                .filter(fault -> fault.overlaps(first.sentAt(), until))
                .toList();
        var lines = new ArrayList<>(lines(shown, faults));
        if (leftOut > 0) {
            lines.add("(and %,d more between the first and the last %d requests)".formatted(leftOut, FIRST_AND_LAST));
        }
        return lines;
    }

    private static List<String> lines(List<Exchange> exchanges, List<InjectedFault> faults) {
        record Line(long from, long until, String text) {}
        var lines = new ArrayList<Line>();
        faults.forEach(it -> lines.add(new Line(it.startedAt(), it.endedAt(), "FAULT " + it.description())));
        exchanges.forEach(it -> lines.add(new Line(it.sentAt(), it.answeredAt(), it.describe())));
        return lines.stream()
                .sorted(comparingLong(Line::from))
                .map(it -> "%s %5d ms  %s"
                        .formatted(TIME.format(Instant.ofEpochMilli(it.from())), it.until() - it.from(), it.text()))
                .toList();
    }
}
