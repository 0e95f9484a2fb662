package dev.stampede.cli.crowd;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many purchases a crowd sends, and when.
 *
 * <p>Without stages it is a closed loop: a connection sends its next purchase when the last one is answered. With
 * stages it is an open loop: each purchase is due at a fixed time, however slow the shop is.
 *
 * @param timeLimit no purchase is started later than this
 */
public record Schedule(
        long purchases, List<Stage> stages, @Nullable Duration timeLimit) {

    /** How long after its end an open loop may still catch up. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    /** For {@code seconds}, the rate changes evenly from {@code fromRate} to {@code toRate} purchases a second. */
    public record Stage(double seconds, int fromRate, int toRate) {
        double purchases() {
            return seconds * (fromRate + toRate) / 2;
        }

        /** When {@code count} purchases have become due. It solves count = fromRate * t + slope * t * t / 2. */
        double secondsUntil(double count) {
            double slope = (toRate - fromRate) / seconds;
            double rateThen = Math.sqrt(Math.max(0, (double) fromRate * fromRate + 2 * slope * count));
            return count == 0 ? 0 : count / ((fromRate + rateThen) / 2);
        }
    }

    /** All of these purchases, however long they take: at {@code rate} a second, or in a closed loop. */
    public static Schedule ofCount(long purchases, @Nullable Integer rate) {
        return new Schedule(
                purchases, rate == null ? List.of() : List.of(new Stage((double) purchases / rate, rate, rate)), null);
    }

    public static Schedule closedLoop(Duration duration, long maxPurchases) {
        return new Schedule(maxPurchases, List.of(), duration);
    }

    public static Schedule openLoop(List<Stage> stages) {
        return new Schedule(
                Math.round(stages.stream().mapToDouble(Stage::purchases).sum()),
                stages,
                Duration.ofNanos(nanos(
                                stages.stream().mapToDouble(Stage::seconds).sum()))
                        .plus(GRACE));
    }

    public boolean isOpenLoop() {
        return !stages.isEmpty();
    }

    /** From the start until purchase {@code n} is due, counting from 0. Only for an open loop. */
    long nanosUntilDue(long n) {
        double seconds = 0;
        double remaining = (double) n;
        for (Stage stage : stages) {
            if (remaining < stage.purchases()) {
                return nanos(seconds + stage.secondsUntil(remaining));
            }
            seconds += stage.seconds();
            remaining -= stage.purchases();
        }
        return nanos(seconds);
    }

    boolean isOver(long elapsedNanos) {
        return timeLimit != null && elapsedNanos >= timeLimit.toNanos();
    }

    private static long nanos(double seconds) {
        return Math.round(seconds * 1e9);
    }
}
