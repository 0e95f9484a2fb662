package dev.stampede.cli.crowd;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** The counts and latencies of a {@link Crowd}, from the moment this is made. For one thread at a time. */
public final class CrowdCounts {
    private final Histogram latencyMicros = new Histogram(3);
    private final Histogram sinceProgressMicros = new Histogram(2);
    private final Map<String, Span> outcomes = new TreeMap<>();
    private final Map<String, Long> retries = new TreeMap<>();
    private final Map<String, Long> botRepeats = new TreeMap<>();
    private final long startNanos = System.nanoTime();
    private final Timeline timeline = new Timeline(startNanos);
    private long lastAnswerNanos = startNanos;
    private long progressShownAt = startNanos;

    /** The purchases with one outcome, from the first sent to the last answered, in nanoseconds since the start. */
    public record Span(long count, long from, long to) {
        Span plus(Span other) {
            return new Span(count + other.count, Math.min(from, other.from), Math.max(to, other.to));
        }
    }

    void record(Purchase purchase) {
        lastAnswerNanos = purchase.answeredAt();
        var span = new Span(1, purchase.sentAt() - startNanos, purchase.answeredAt() - startNanos);
        outcomes.merge(purchase.outcome(), span, Span::plus);
        latencyMicros.recordValue(purchase.latencyMicros());
        sinceProgressMicros.recordValue(purchase.latencyMicros());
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

    /** The line that is shown while the crowd runs. Its rate and latency are those since the line before. */
    String progress(Schedule schedule) {
        long now = System.nanoTime();
        long seconds = Duration.ofNanos(now - startNanos).toSeconds();
        long rate = sinceProgressMicros.getTotalCount() * 1_000_000_000L / (now - progressShownAt);
        long p99 = sinceProgressMicros.getValueAtPercentile(99) / 1000;
        sinceProgressMicros.reset();
        progressShownAt = now;
        String outOf = schedule.timeLimit() == null ? " of %,d".formatted(schedule.purchases()) : "";
        return "%d s: %,d%s answered, %,d/s, p99 %,d ms, %,d accepted"
                .formatted(seconds, finished(), outOf, rate, p99, count(Purchase.ACCEPTED));
    }

    public Timeline timeline() {
        return timeline;
    }

    public long startNanos() {
        return startNanos;
    }

    public long finished() {
        return latencyMicros.getTotalCount();
    }

    public Span span(String outcome) {
        return outcomes.getOrDefault(outcome, new Span(0, 0, 0));
    }

    public long count(String outcome) {
        return span(outcome).count();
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
        return retries;
    }

    public Map<String, Long> botRepeats() {
        return botRepeats;
    }
}
