package dev.stampede.cli.rush;

import java.util.Collection;
import java.util.List;

/** How long some requests took, in milliseconds. */
record Latencies(int count, long p50, long p99, long max) {
    static Latencies of(Collection<Long> millis) {
        if (millis.isEmpty()) {
            return new Latencies(0, 0, 0, 0);
        }
        List<Long> sorted = millis.stream().sorted().toList();
        int count = sorted.size();
        return new Latencies(count, sorted.get(count / 2), sorted.get(count * 99 / 100), sorted.getLast());
    }

    String describe() {
        return "%,d, p50 %,d ms, p99 %,d ms, slowest %,d ms".formatted(count, p50, p99, max);
    }
}
