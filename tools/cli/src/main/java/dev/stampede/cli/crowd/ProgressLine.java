package dev.stampede.cli.crowd;

import java.time.Duration;
import org.HdrHistogram.Histogram;

/** The line that is shown while a crowd runs. Its rate and latency are those since the line before. */
final class ProgressLine {
    private final Histogram recentMicros = new Histogram(2);
    private final Tally tally;
    private final Schedule schedule;
    private long shownAt = System.nanoTime();

    ProgressLine(Tally tally, Schedule schedule) {
        this.tally = tally;
        this.schedule = schedule;
    }

    void record(Purchase purchase) {
        recentMicros.recordValue(purchase.latencyMicros());
    }

    String next() {
        long now = System.nanoTime();
        String outOf = schedule.timeLimit() == null ? " of %,d".formatted(schedule.purchases()) : "";
        String line = "%d s: %,d%s answered, %,d/s, p99 %,d ms, %,d accepted"
                .formatted(
                        Duration.ofNanos(now - tally.startNanos()).toSeconds(),
                        tally.finished(),
                        outOf,
                        recentMicros.getTotalCount() * 1_000_000_000L / (now - shownAt),
                        recentMicros.getValueAtPercentile(99) / 1000,
                        tally.count(Purchase.ACCEPTED));
        recentMicros.reset();
        shownAt = now;
        return line;
    }
}
