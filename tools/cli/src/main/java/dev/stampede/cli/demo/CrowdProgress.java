package dev.stampede.cli.demo;

import dev.stampede.cli.checker.Promise;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.report.OwnCheck;
import dev.stampede.cli.report.Proof;
import dev.stampede.cli.report.VisitorsReport;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a crowd has met with so far. The process that plays the crowd prints it as one line of JSON.
 *
 * @param checking true once the visitors are done, when it is too late for a fault
 * @param result once the checker is done
 */
record CrowdProgress(
        String saleId,
        Told told,
        List<Fault> faults,
        boolean checking,
        @Nullable Result result) {

    /** How the visitors' clicks were answered. {@code tryAgain} counts each 429, 503 and broken connection. */
    record Told(long won, long inLine, long tryAgain) {
        static Told in(History history) {
            List<Answer> answers = history.where(Exchange::isPurchase).stream()
                    .map(Exchange::answer)
                    .toList();
            long accepted = answers.stream().filter(Answer::succeeded).count();
            long won = answers.stream()
                    .filter(it -> it.succeeded() && it.showsUnitsOf(it.id()))
                    .count();
            return new Told(
                    won, accepted - won, answers.stream().filter(Answer::putOff).count());
        }
    }

    /** It has no {@code startedAt} until it strikes. {@code failure} says why it did not go as planned. */
    record Fault(
            DemoFault kind,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable String failure) {}

    /** What MySQL has in the end, and the verdict on each promise. */
    record Result(long orders, long paid, List<Verdict> verdicts) {
        static Result of(VisitorsReport report) {
            List<Verdict> verdicts = Stream.of(Promise.values())
                    .map(promise -> Verdict.on(promise, report.check()))
                    .toList();
            return new Result(report.visitors().winners(), report.visitors().paid(), verdicts);
        }
    }

    /** {@code breaches} are the first few. A promise is kept if it was tested and has none. */
    record Verdict(String promise, boolean tested, List<String> breaches) {
        /** These visitors return no unit to the line, flood nothing, and buy nothing from the inventory. */
        private static final Set<Promise> UNTESTED =
                Set.of(Promise.LINE_IS_FAIR, Promise.NO_BUYER_SLOWS_THE_REST, Promise.ONLY_WHAT_IS_ON_THE_SHELF);

        static Verdict on(Promise promise, OwnCheck check) {
            List<String> breaches = check.proofs().stream()
                    .filter(proof -> proof.promise().equals(promise.title()))
                    .map(Proof::what)
                    .toList();
            return new Verdict(promise.name().toLowerCase(Locale.ROOT), !UNTESTED.contains(promise), breaches);
        }
    }

    long healedFaults() {
        return faults.stream().filter(fault -> fault.endedAt() != null).count();
    }
}
