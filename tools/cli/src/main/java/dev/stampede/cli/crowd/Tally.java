package dev.stampede.cli.crowd;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** What a crowd saw, from the moment this is made. For one thread at a time. */
public final class Tally {
    private final Histogram latencyMicros = new Histogram(3);
    private final Map<String, Span> outcomes = new TreeMap<>();
    private final Set<String> undecidedOutcomes = new HashSet<>();
    private final Map<String, Long> retries = new TreeMap<>();
    private final Map<String, Long> botRepeats = new TreeMap<>();
    private final Instant start = Instant.now();
    private final long startNanos = System.nanoTime();
    private final Timeline timeline = new Timeline(startNanos);
    private long lastAnswerNanos = startNanos;

    /** The purchases with one outcome, from the first sent to the last answered. */
    private record Span(long count, long from, long to) {
        Span plus(Span other) {
            return new Span(count + other.count, Math.min(from, other.from), Math.max(to, other.to));
        }
    }

    void record(Purchase purchase) {
        lastAnswerNanos = purchase.answeredAt();
        outcomes.merge(purchase.outcome(), new Span(1, purchase.sentAt(), purchase.answeredAt()), Span::plus);
        if (purchase.isUndecided()) {
            undecidedOutcomes.add(purchase.outcome());
        }
        latencyMicros.recordValue(purchase.latencyMicros());
        timeline.recordPurchase(purchase);
    }

    /** Returns how many retries this code has caused so far. */
    long recordRetry(String code, long nowNanos) {
        timeline.recordRetry(nowNanos);
        return retries.merge(code, 1L, Long::sum);
    }

    void recordBotRepeat(String answer) {
        lastAnswerNanos = System.nanoTime();
        botRepeats.merge(answer, 1L, Long::sum);
    }

    /** One problem for each other outcome. "Try again" is no answer, so it is never among them. */
    public List<String> unexpectedAnswers(String... expected) {
        return outcomes.keySet().stream()
                .filter(outcome -> !undecidedOutcomes.contains(outcome)
                        && !List.of(expected).contains(outcome))
                .map(outcome -> "%d purchases were answered %s".formatted(count(outcome), outcome))
                .toList();
    }

    public Timeline timeline() {
        return timeline;
    }

    public long startNanos() {
        return startNanos;
    }

    public Instant start() {
        return start;
    }

    public long finished() {
        return latencyMicros.getTotalCount();
    }

    public long count(String outcome) {
        return span(outcome).count();
    }

    public Duration untilFirstSent(String outcome) {
        return Duration.ofNanos(span(outcome).from() - startNanos);
    }

    public Duration untilLastAnswered(String outcome) {
        return Duration.ofNanos(span(outcome).to() - startNanos);
    }

    public Duration untilLastAnswer() {
        return Duration.ofNanos(lastAnswerNanos - startNanos);
    }

    public double latencyMillis(double percentile) {
        return latencyMicros.getValueAtPercentile(percentile) / 1000.0;
    }

    public Map<String, Long> outcomes() {
        Map<String, Long> counts = new TreeMap<>();
        outcomes.forEach((outcome, span) -> counts.put(outcome, span.count()));
        return counts;
    }

    public Map<String, Long> retries() {
        return new TreeMap<>(retries);
    }

    public Map<String, Long> botRepeats() {
        return new TreeMap<>(botRepeats);
    }

    private Span span(String outcome) {
        return outcomes.getOrDefault(outcome, new Span(0, startNanos, startNanos));
    }
}
