package dev.stampede.cli.grade;

import static java.util.Comparator.comparingLong;

import dev.stampede.cli.checker.Finding;
import dev.stampede.cli.checker.Symptom;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.terminal.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** A stage's verdict in the reader's language. Its components are the fields of {@code --json}. */
record StageReport(String name, String verdict, String reason, List<Problem> problems) {

    private static final int MOST_PROBLEMS = 3;
    private static final int MOST_REQUESTS = 6;

    /** A kill that comes this soon after an answer may be what undoes it. */
    private static final int FAULT_FOLLOWS_MILLIS = 2500;

    /** {@code lesson} is the page that teaches the fix. */
    record Problem(String what, List<Event> timeline, String cause, String lesson) {}

    /** A request or a fault. Its times count from the start of the first. */
    record Event(long fromMillis, long untilMillis, String kind, String text) {}

    static StageReport of(Stage stage, Outcome outcome, boolean hasAdapter, Texts texts) {
        return switch (outcome) {
            case Outcome.Passed(List<Object> facts) ->
                new StageReport(stage.title(), "pass", texts.get("pass." + stage.title(), facts.toArray()), List.of());
            case Outcome.Skipped(String why, String reply) ->
                new StageReport(stage.title(), "skipped", texts.get("skipped." + why, reply), List.of());
            case Outcome.Failed(List<Finding> findings, History history) -> {
                var shown = new HashSet<Symptom>();
                List<Problem> problems = findings.stream()
                        .filter(finding -> shown.add(finding.symptom()))
                        .limit(MOST_PROBLEMS)
                        .map(finding -> new Problem(
                                finding.describe(texts),
                                timelineOf(finding, history, texts),
                                texts.getFor("cause." + finding.symptom().key(), variantOf(finding, stage, hasAdapter)),
                                texts.get(
                                        "page",
                                        texts.getFor(
                                                "lesson." + finding.symptom().key(),
                                                variantOf(finding, stage, hasAdapter)))))
                        .toList();
                yield new StageReport(stage.title(), "fail", problems.getFirst().what(), problems);
            }
        };
    }

    boolean failed() {
        return !problems.isEmpty();
    }

    String describe(Texts texts) {
        var text = new StringBuilder("%-9s %s  %s".formatted(name, texts.get("verdict." + verdict), reason));
        for (Problem problem : problems) {
            text.append(problem.what().equals(reason) ? "\n" : "\n    " + problem.what() + "\n");
            problem.timeline()
                    .forEach(event -> text.append(
                            "    %5d - %5d ms  %s\n".formatted(event.fromMillis(), event.untilMillis(), event.text())));
            text.append("    " + texts.get("cause", problem.cause()) + "\n    " + texts.get("lesson", problem.lesson())
                    + "\n");
        }
        return text.toString();
    }

    /** A reply that is no server error and that the adapter does not know is more likely the adapter's mistake. */
    private static String variantOf(Finding finding, Stage stage, boolean hasAdapter) {
        boolean isUnknownReply = finding.symptom() == Symptom.UNEXPECTED_ANSWER
                && finding.facts().getFirst().toString().matches("[2-4]\\d\\d\\b.*");
        return hasAdapter && isUnknownReply && stage != Stage.CRASH ? "adapter" : stage.title();
    }

    private static List<Event> timelineOf(Finding finding, History history, Texts texts) {
        List<Exchange> proof = finding.proof().stream().limit(MOST_REQUESTS).toList();
        Stream<Event> requests = proof.stream()
                .map(it -> new Event(
                        it.sentAt(), it.answeredAt(), it.succeeded() ? "success" : "refusal", describe(it, texts)));
        Stream<Event> faults = history.faults().stream()
                .filter(fault -> proof.stream()
                        .anyMatch(it -> fault.overlaps(it.sentAt(), it.answeredAt() + FAULT_FOLLOWS_MILLIS)))
                .limit(1)
                .map(fault ->
                        new Event(fault.startedAt(), fault.endedAt(), "fault", texts.get("fault." + fault.kind())));
        List<Event> events = Stream.concat(requests, faults)
                .sorted(comparingLong(Event::fromMillis))
                .toList();
        long start = events.isEmpty() ? 0 : events.getFirst().fromMillis();
        return events.stream()
                .map(it -> new Event(it.fromMillis() - start, it.untilMillis() - start, it.kind(), it.text()))
                .toList();
    }

    private static String describe(Exchange exchange, Texts texts) {
        Request request = exchange.request();
        Answer answer = exchange.answer();
        String asked = exchange.isPurchase()
                ? texts.get("asked.buy", request.buyerId(), request.key())
                : texts.get(exchange.is(Action.PAY) ? "asked.pay" : "asked.cancel", request.buyerId(), request.id());
        String told;
        if (exchange.isAccepted()) {
            told = answer.id().isEmpty() ? texts.get("told.won") : texts.get("told.order", answer.id());
        } else if (answer.succeeded()) {
            told = texts.get("told.done");
        } else if (answer.status() == 0) {
            told = texts.get("told.nothing");
        } else {
            told = answer.cause().isEmpty() ? texts.get("told." + answer.code()) : answer.cause();
        }
        return asked + " -> " + told;
    }
}
