package dev.stampede.gateway.traffic;

import dev.stampede.contracts.traffic.Answer;
import dev.stampede.contracts.traffic.TrafficReport;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts one sale's answers, without a lock. */
final class Meter {
    private static final List<Answer> ANSWERS = List.of(Answer.values());

    /** One for each kind of answer and bucket of latency, so that no report has an answer without its latency. */
    private final AtomicLongArray counters = new AtomicLongArray(ANSWERS.size() * TrafficReport.BUCKETS);

    @SuppressWarnings("EnumOrdinal") // The index never leaves this class.
    void count(Answer answer, long nanos) {
        counters.incrementAndGet(answer.ordinal() * TrafficReport.BUCKETS + TrafficReport.bucketOf(nanos));
    }

    /** What has been counted since the last report. */
    TrafficReport report(String gateway, long saleId, long second) {
        var answers = new HashMap<Answer, Long>();
        var latencies = new HashMap<Integer, Long>();
        for (int i = 0; i < counters.length(); i++) {
            long count = counters.getAndSet(i, 0);
            if (count > 0) {
                answers.merge(ANSWERS.get(i / TrafficReport.BUCKETS), count, Long::sum);
                latencies.merge(i % TrafficReport.BUCKETS, count, Long::sum);
            }
        }
        return new TrafficReport(gateway, saleId, second, answers, latencies);
    }
}
