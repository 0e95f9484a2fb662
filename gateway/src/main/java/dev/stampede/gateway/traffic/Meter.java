package dev.stampede.gateway.traffic;

import dev.stampede.common.traffic.Answer;
import dev.stampede.common.traffic.TrafficReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntFunction;

/** Counts one sale's answers, without a lock. */
final class Meter {
    private static final List<Answer> ANSWERS = List.of(Answer.values());

    private final AtomicLongArray answers = new AtomicLongArray(ANSWERS.size());
    private final AtomicLongArray latencies = new AtomicLongArray(TrafficReport.BUCKETS);

    @SuppressWarnings("EnumOrdinal") // The index never leaves this class.
    void count(Answer answer, long nanos) {
        answers.incrementAndGet(answer.ordinal());
        latencies.incrementAndGet(TrafficReport.bucketOf(nanos));
    }

    /** What has been counted since the last report. */
    TrafficReport report(long saleId, long second) {
        return new TrafficReport(saleId, second, drain(answers, ANSWERS::get), drain(latencies, bucket -> bucket));
    }

    private static <K> Map<K, Long> drain(AtomicLongArray counters, IntFunction<K> key) {
        var counts = new HashMap<K, Long>();
        for (int i = 0; i < counters.length(); i++) {
            long count = counters.getAndSet(i, 0);
            if (count > 0) {
                counts.put(key.apply(i), count);
            }
        }
        return counts;
    }
}
