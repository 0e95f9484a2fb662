package dev.stampede.cli.soak;

import static java.util.stream.Collectors.joining;

import dev.stampede.cli.soak.check.Breach;
import dev.stampede.cli.soak.check.Promise;
import dev.stampede.cli.soak.fault.InjectedFault;
import dev.stampede.cli.soak.history.Exchange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The history of a soak that failed, as text. Its times are those of the shop's logs. */
record HistoryReport(List<InjectedFault> faults, List<Exchange> history) {
    private static final int CASES_OF_A_PROMISE = 3;
    private static final int LINES_OF_A_CASE = 80;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS").withZone(ZoneId.systemDefault());

    private record Line(long time, String text) {}

    /** All the faults, and then the first cases of each promise with their buyers' requests and answers. */
    String of(List<Breach> breaches) {
        var text = new StringBuilder("The faults:\n");
        inOrder(faults.stream().map(HistoryReport::lineOf)).forEach(line -> text.append("  " + line + "\n"));
        for (Promise promise : Promise.values()) {
            breaches.stream()
                    .filter(breach -> breach.promise() == promise)
                    .limit(CASES_OF_A_PROMISE)
                    .forEach(breach -> text.append(
                            "\nBREACH of \"%s\": %s\n%s".formatted(promise.title(), breach.what(), historyOf(breach))));
        }
        return text.toString();
    }

    /** Every fault and every request. */
    void writeAll(Path file) throws IOException {
        Stream<Line> lines = Stream.concat(
                faults.stream().map(HistoryReport::lineOf), history.stream().map(HistoryReport::lineOf));
        Files.write(file, inOrder(lines).toList());
    }

    private String historyOf(Breach breach) {
        List<String> lines = inOrder(history.stream()
                        .filter(exchange -> breach.buyerIds().contains(exchange.buyerId()))
                        .map(HistoryReport::lineOf))
                .toList();
        String shown = lines.stream()
                .limit(LINES_OF_A_CASE)
                .map(line -> "  " + line + "\n")
                .collect(joining());
        int left = lines.size() - LINES_OF_A_CASE;
        return left > 0 ? shown + "  and %,d more in history.txt\n".formatted(left) : shown;
    }

    private static Stream<String> inOrder(Stream<Line> lines) {
        return lines.sorted(Comparator.comparingLong(Line::time))
                .map(line -> TIME.format(Instant.ofEpochMilli(line.time())) + " " + line.text());
    }

    private static Line lineOf(InjectedFault fault) {
        long millis = fault.endedAt() - fault.startedAt();
        return new Line(fault.startedAt(), "%5d ms  FAULT %s".formatted(millis, fault.description()));
    }

    private static Line lineOf(Exchange exchange) {
        return new Line(
                exchange.sentAt(),
                "%5d ms  buyer %s: %s -> %s"
                        .formatted(
                                exchange.answeredAt() - exchange.sentAt(),
                                exchange.buyerId(),
                                exchange.request().describe(),
                                exchange.answer().describe()));
    }
}
