package dev.stampede.seckill.traffic;

import dev.stampede.contracts.traffic.Answer;
import dev.stampede.contracts.traffic.TrafficReport;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One second of a sale's purchases, over all gateways. Latency runs from a checked request to its answer at the
 * gateway, and is right to 7%.
 */
@Schema(name = "TrafficSecond")
record Second(
        Instant at,
        Map<Answer, Long> answers,
        @Nullable Double p50Millis,
        @Nullable Double p99Millis) {
    static Second of(long second, List<TrafficReport> reports) {
        var answers = new EnumMap<Answer, Long>(Answer.class);
        var latencies = new TreeMap<Integer, Long>();
        for (TrafficReport report : reports) {
            report.answers().forEach((answer, count) -> answers.merge(answer, count, Long::sum));
            report.latencies().forEach((bucket, count) -> latencies.merge(bucket, count, Long::sum));
        }
        return new Second(Instant.ofEpochSecond(second), answers, quantile(latencies, 0.5), quantile(latencies, 0.99));
    }

    private static @Nullable Double quantile(SortedMap<Integer, Long> latencies, double share) {
        double rank =
                share * latencies.values().stream().mapToLong(Long::longValue).sum();
        long seen = 0;
        for (var bucket : latencies.entrySet()) {
            seen += bucket.getValue();
            if (seen >= rank) {
                return TrafficReport.millisOf(bucket.getKey());
            }
        }
        return null;
    }
}
