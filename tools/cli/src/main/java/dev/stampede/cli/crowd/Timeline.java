package dev.stampede.cli.crowd;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** A run over time, in equal intervals. Whenever there would be too many, neighbours are merged. */
public final class Timeline {
    private static final int MAX_INTERVALS = 200;

    /** Intervals under a second show each batch as a spike, so only a short run has them. */
    private static final int MAX_SHORT_INTERVALS = 24;

    /**
     * One interval. The four rates are per second.
     *
     * @param seconds from the start of the run to the end of the interval
     * @param failed answers that were neither 202 nor "sold out", with those that led to a retry
     * @param p50Millis null, like {@code p99Millis}, if no purchase ended in the interval
     * @param backlog purchases that had their 202 and no order yet, at the end of the interval
     */
    public record Point(
            double seconds,
            long accepted,
            long soldOut,
            long failed,
            long persisted,
            @Nullable Double p50Millis,
            @Nullable Double p99Millis,
            long backlog) {}

    private static final class Interval {
        final Histogram latencyMicros = new Histogram(2);
        long accepted;
        long soldOut;
        long failed;
        long persisted;

        void add(Interval other) {
            latencyMicros.add(other.latencyMicros);
            accepted += other.accepted;
            soldOut += other.soldOut;
            failed += other.failed;
            persisted += other.persisted;
        }

        @Nullable
        Double latencyMillis(double percentile) {
            return latencyMicros.getTotalCount() == 0 ? null : latencyMicros.getValueAtPercentile(percentile) / 1000.0;
        }
    }

    private final long startNanos;
    private List<Interval> intervals = new ArrayList<>();
    private long intervalNanos = Duration.ofMillis(125).toNanos();

    Timeline(long startNanos) {
        this.startNanos = startNanos;
    }

    void recordPurchase(Purchase purchase) {
        Interval interval = intervalAt(purchase.answeredAt());
        interval.latencyMicros.recordValue(purchase.latencyMicros());
        switch (purchase.outcome()) {
            case Purchase.ACCEPTED -> interval.accepted++;
            case Purchase.SOLD_OUT -> interval.soldOut++;
            default -> interval.failed++;
        }
    }

    void recordRetry(long nanos) {
        intervalAt(nanos).failed++;
    }

    public void recordOrder(long storedAtNanos) {
        intervalAt(storedAtNanos).persisted++;
    }

    public List<Point> points() {
        List<Point> points = new ArrayList<>();
        long backlog = 0;
        for (Interval interval : intervals) {
            backlog += interval.accepted - interval.persisted;
            points.add(new Point(
                    (points.size() + 1) * intervalNanos / 1e9,
                    perSecond(interval.accepted),
                    perSecond(interval.soldOut),
                    perSecond(interval.failed),
                    perSecond(interval.persisted),
                    interval.latencyMillis(50),
                    interval.latencyMillis(99),
                    // An order can be stored before its 202 has arrived.
                    Math.max(0, backlog)));
        }
        return points;
    }

    private long perSecond(long count) {
        return Math.round(count * 1e9 / intervalNanos);
    }

    private Interval intervalAt(long nanos) {
        long elapsed = Math.max(0, nanos - startNanos);
        while (elapsed / intervalNanos >= (intervalNanos < 1_000_000_000 ? MAX_SHORT_INTERVALS : MAX_INTERVALS)) {
            mergeNeighbours();
        }
        int index = (int) (elapsed / intervalNanos);
        while (intervals.size() <= index) {
            intervals.add(new Interval());
        }
        return intervals.get(index);
    }

    private void mergeNeighbours() {
        List<Interval> merged = new ArrayList<>();
        for (int i = 0; i < intervals.size(); i++) {
            if (i % 2 == 0) {
                merged.add(intervals.get(i));
            } else {
                merged.getLast().add(intervals.get(i));
            }
        }
        intervals = merged;
        intervalNanos *= 2;
    }
}
