package dev.stampede.contracts.traffic;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One gateway's answers to the purchases of one sale during one second.
 *
 * @param gateway tells the reports of two gateways apart; those that an earlier release has stored have none
 * @param second since the epoch
 * @param latencies answers by {@link #bucketOf} their latency. Unlike percentiles, buckets can be added up.
 */
public record TrafficReport(
        @Nullable String gateway, long saleId, long second, Map<Answer, Long> answers, Map<Integer, Long> latencies) {

    /** Each is 13% wider than the one before, from a microsecond to past a minute. */
    public static final int BUCKETS = 150;

    private static final double BUCKETS_PER_FACTOR_E = 8;

    public static int bucketOf(long nanos) {
        return Math.clamp(Math.round(Math.log(nanos / 1000.0) * BUCKETS_PER_FACTOR_E), 0, BUCKETS - 1);
    }

    public static double millisOf(int bucket) {
        return Math.exp(bucket / BUCKETS_PER_FACTOR_E) / 1000;
    }
}
