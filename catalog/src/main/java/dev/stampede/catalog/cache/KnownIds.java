package dev.stampede.catalog.cache;

import dev.stampede.catalog.redis.RedisGate;
import java.util.List;
import java.util.UUID;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RBloomFilter;

/**
 * Penetration: a Bloom filter of the ids that exist.
 *
 * <p>A filter that was lost, or is half rebuilt, would deny real ids. So each instance puts a random word into it, the
 * seal, and then every id in MySQL. It believes a "no" only while its seal is still there.
 */
final class KnownIds {

    private static final long CAPACITY = 500_000;
    private static final double FALSE_POSITIVES = 0.001;

    private final RBloomFilter<String> filter;
    private final RedisGate gate;
    private final LongFunction<List<Long>> idsAfter;
    private volatile @Nullable String seal;

    KnownIds(RBloomFilter<String> filter, RedisGate gate, LongFunction<List<Long>> idsAfter) {
        this.filter = filter;
        this.gate = gate;
        this.idsAfter = idsAfter;
    }

    boolean rulesOut(long id) {
        String expected = seal;
        // The seal is checked last, so that it vouches for the answer before it.
        return expected != null
                && gate.ask(() -> !filter.contains(Long.toString(id)) && filter.contains(expected))
                        .orElse(false);
    }

    /** Throws if Redis is away. */
    void add(long id) {
        addAll(List.of(Long.toString(id)));
    }

    /** What comes back after an outage may be an older Redis, with the seal but without the newest ids. */
    void distrust() {
        seal = null;
    }

    synchronized void rebuildIfLost() {
        String current = seal;
        if (!gate.isOpen() || (current != null && filter.isExists() && filter.contains(current))) {
            return;
        }
        seal = null;
        String next = UUID.randomUUID().toString();
        addAll(List.of(next));
        for (List<Long> ids = idsAfter.apply(0); !ids.isEmpty(); ids = idsAfter.apply(ids.getLast())) {
            addAll(ids.stream().map(String::valueOf).toList());
        }
        seal = next;
    }

    private void addAll(List<String> words) {
        if (filter.tryInit(CAPACITY, FALSE_POSITIVES)) {
            distrust();
        }
        filter.add(words);
    }
}
