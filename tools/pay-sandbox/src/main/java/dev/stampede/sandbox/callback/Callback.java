package dev.stampede.sandbox.callback;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code callbacks}.
 *
 * @param copies how many identical requests the next attempt makes
 * @param dueAt null once it is acknowledged or given up
 */
@TableName("callbacks")
record Callback(
        @TableId(type = IdType.INPUT) String id,
        String outTradeNo,
        String notifyUrl,
        String body,
        int copies,
        int attempts,
        @Nullable Instant dueAt) {

    /** WeChat's pauses between attempts, which add up to 24 hours and 4 minutes. */
    private static final List<Duration> PAUSES = Stream.of(
                    "15s 15s 30s 3m 10m 20m 30m 30m 30m 60m 3h 3h 3h 6h 6h".split(" "))
            .map(pause -> Duration.parse("PT" + pause))
            .toList();

    /** When to try again if the attempt that is under way fails, or null if it is the last. */
    @Nullable
    Instant retryAfter(Instant failure) {
        return attempts < PAUSES.size() ? failure.plus(PAUSES.get(attempts)) : null;
    }
}
