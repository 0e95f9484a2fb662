package dev.stampede.cli.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.Promise;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.ser.std.ToStringSerializer;

/**
 * The findings of the drill {@code payment-rush}.
 *
 * @param turnsPerSecond codes a second for callers who take turns, before and after the rush together
 * @param prepays how many codes the shop requested from the provider for the rush
 */
public record RushReport(
        String drill,
        double turnsPerSecond,
        Codes rush,
        long prepays,
        Latencies otherSaleCalm,
        Latencies otherSaleInRush,
        int otherSaleFailures)
        implements DrillReport {
    private static final double MIN_RATIO = 0.8;
    private static final long MAX_MILLIS = 1000;
    private static final double MAX_PREPAYS_PER_CODE = 1.05;

    /** How long some requests took, in milliseconds. */
    public record Latencies(int count, long p50, long p99, long max) {
        public static Latencies of(List<Exchange> exchanges) {
            long[] sorted =
                    exchanges.stream().mapToLong(Exchange::millis).sorted().toArray();
            int n = sorted.length;
            return n == 0
                    ? new Latencies(0, 0, 0, 0)
                    : new Latencies(n, sorted[n / 2], sorted[n * 99 / 100], sorted[n - 1]);
        }

        @Override
        public String toString() {
            return "%,d, p50 %,d ms, p99 %,d ms, slowest %,d ms".formatted(count, p50, p99, max);
        }
    }

    /**
     * What some winners met when they asked for their payment codes.
     *
     * @param withoutCode how many ended with no code, by their last answer
     */
    public record Codes(int codes, double seconds, Latencies refusals, Map<String, Long> withoutCode) {
        public static Codes of(List<Exchange> attempts, double seconds) {
            var lastAnswers = new HashMap<Request, Answer>();
            attempts.forEach(attempt -> lastAnswers.put(attempt.request(), attempt.answer()));
            List<Answer> failed =
                    lastAnswers.values().stream().filter(it -> !it.succeeded()).toList();
            var refusals = Latencies.of(
                    attempts.stream().filter(it -> it.answer().putOff()).toList());
            var withoutCode = failed.stream().collect(groupingBy(Answer::describe, counting()));
            return new Codes(lastAnswers.size() - failed.size(), seconds, refusals, withoutCode);
        }
    }

    @Override
    @JsonProperty
    @JsonSerialize(contentUsing = ToStringSerializer.class)
    public List<Breach> breaches() {
        var breaches = new ArrayList<Breach>();
        rush.withoutCode().forEach((answer, count) -> {
            Predicate<Exchange> gotIt =
                    it -> it.is(Action.GET_CODE) && it.answer().describe().equals(answer);
            breaches.add(new Breach(Promise.REQUESTS_SUCCEED, count + " winners got no code, but " + answer, gotIt));
        });
        if (prepays > rush.codes() * MAX_PREPAYS_PER_CODE) {
            breaches.add(new Breach(Promise.OVERLOAD_IS_REFUSED, "codes were made and thrown away"));
        }
        if (ratio() < MIN_RATIO) {
            String what = "the rush was served at under " + MIN_RATIO + " of the rate of callers who take turns";
            breaches.add(new Breach(Promise.IN_TIME, what));
        }
        if (rush.refusals().p50() > MAX_MILLIS) {
            Predicate<Exchange> slowRefusal = it -> it.answer().putOff() && it.millis() > MAX_MILLIS;
            breaches.add(new Breach(Promise.IN_TIME, "most refusals took over 1 s", slowRefusal));
        }
        if (otherSaleFailures > 0 || otherSaleInRush.p99() > MAX_MILLIS) {
            Predicate<Exchange> bad = it -> it.isPurchase() && (!it.succeeded() || it.millis() > MAX_MILLIS);
            breaches.add(
                    new Breach(Promise.IN_TIME, "a purchase in the other sale failed, or their p99 was over 1 s", bad));
        }
        return breaches;
    }

    @JsonProperty
    double ratio() {
        return rush.codes() / rush.seconds() / turnsPerSecond;
    }

    @Override
    public String describe() {
        String atOnce = "%.0f codes a second, %.2f of that; %,d codes in %.1f s, from %,d prepays"
                .formatted(rush.codes() / rush.seconds(), ratio(), rush.codes(), rush.seconds(), prepays);
        return """
                %s: %s
                  taking turns        %.0f codes a second
                  all at once         %s
                  refusals            %s
                  other sale, calm    %s
                  other sale, rush    %s""".formatted(drill, verdict(), turnsPerSecond, atOnce, rush.refusals(), otherSaleCalm, otherSaleInRush);
    }
}
