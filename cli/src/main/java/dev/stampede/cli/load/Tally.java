package dev.stampede.cli.load;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.HdrHistogram.Histogram;

/** What the crowd saw, from the moment this is made. Purchases are recorded one at a time, the rest from any thread. */
final class Tally {
    private final long startNanos = System.nanoTime();
    private final Instant start = Instant.now();
    private final Histogram latencyMicros = new Histogram(3);
    private final Map<String, Span> outcomes = new TreeMap<>();
    private final Map<String, Long> retries = new ConcurrentHashMap<>();
    private final Map<String, Receipts> receiptsBySale = new HashMap<>();
    private final Map<String, Long> botRepeats = new ConcurrentHashMap<>();
    private long lastRecordedNanos = startNanos;

    /** The purchases with one outcome, from the first sent to the last answered. */
    private record Span(long count, long from, long to) {
        Span plus(Span other) {
            return new Span(count + other.count, Math.min(from, other.from), Math.max(to, other.to));
        }
    }

    void record(Purchase purchase) {
        String outcome = purchase.outcome();
        lastRecordedNanos = System.nanoTime();
        outcomes.merge(outcome, new Span(1, purchase.sentAt(), purchase.answeredAt()), Span::plus);
        latencyMicros.recordValue((purchase.answeredAt() - purchase.dueAt()) / 1000);
        if (outcome.equals(Purchase.ACCEPTED)) {
            receipts(purchase.saleId()).accepted(purchase.buyer().id(), purchase.ticketId());
        } else if (outcome.equals(Purchase.UNKNOWN)) {
            receipts(purchase.saleId()).unknown(purchase.buyer().id());
        }
    }

    /** Returns how many retries this code has caused so far. */
    long recordRetry(String code) {
        return retries.merge(code, 1L, Long::sum);
    }

    void recordBotRepeat(String answer) {
        botRepeats.merge(answer, 1L, Long::sum);
    }

    /** One problem for each other outcome. An unknown one is no answer, so it is never among them. */
    List<String> unexpectedAnswers(String... expected) {
        return outcomes.keySet().stream()
                .filter(outcome ->
                        !outcome.equals(Purchase.UNKNOWN) && !List.of(expected).contains(outcome))
                .map(outcome -> "%d purchases were answered %s".formatted(count(outcome), outcome))
                .toList();
    }

    Receipts receipts(String saleId) {
        return receiptsBySale.computeIfAbsent(saleId, _ -> new Receipts());
    }

    long startNanos() {
        return startNanos;
    }

    Instant start() {
        return start;
    }

    long finished() {
        return latencyMicros.getTotalCount();
    }

    long count(String outcome) {
        return span(outcome).count();
    }

    Duration untilFirstSent(String outcome) {
        return Duration.ofNanos(span(outcome).from() - startNanos);
    }

    Duration untilLastAnswered(String outcome) {
        return Duration.ofNanos(span(outcome).to() - startNanos);
    }

    Duration untilLastRecorded() {
        return Duration.ofNanos(lastRecordedNanos - startNanos);
    }

    double latencyMillis(double percentile) {
        return latencyMicros.getValueAtPercentile(percentile) / 1000.0;
    }

    Map<String, Long> outcomes() {
        Map<String, Long> counts = new TreeMap<>();
        outcomes.forEach((outcome, span) -> counts.put(outcome, span.count()));
        return counts;
    }

    Map<String, Long> retries() {
        return new TreeMap<>(retries);
    }

    Map<String, Long> botRepeats() {
        return new TreeMap<>(botRepeats);
    }

    private Span span(String outcome) {
        return outcomes.getOrDefault(outcome, new Span(0, startNanos, startNanos));
    }
}
