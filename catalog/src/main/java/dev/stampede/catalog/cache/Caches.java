package dev.stampede.catalog.cache;

import dev.stampede.catalog.redis.RedisGate;
import dev.stampede.catalog.redis.RedisKeys;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.redisson.api.RedissonClient;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Makes the caches, and keeps their Bloom filters whole. */
@Component
public class Caches {

    private final Queue<KnownIds> filters = new ConcurrentLinkedQueue<>();
    private final CacheSettings settings;
    private final Entries entries;
    private final Locks locks;
    private final MySqlBound mysql;
    private final Edits edits;
    private final RedissonClient redisson;
    private final RedisGate gate;

    Caches(
            CacheSettings settings,
            Entries entries,
            Locks locks,
            MySqlBound mysql,
            Edits edits,
            RedissonClient redisson,
            RedisGate gate) {
        this.settings = settings;
        this.entries = entries;
        this.locks = locks;
        this.mysql = mysql;
        this.edits = edits;
        this.redisson = redisson;
        this.gate = gate;
    }

    /**
     * A cache of rows by id, behind a Bloom filter.
     *
     * @param idsAfter the next ids that exist, in rising order; none at the end
     */
    public <V> Cache<V> ofRows(
            String name, Class<V> type, LongFunction<Optional<V>> query, LongFunction<List<Long>> idsAfter) {
        var known = new KnownIds(
                redisson.getBloomFilter(RedisKeys.bloomFilter(name)),
                gate,
                after -> mysql.read(() -> idsAfter.apply(after)));
        filters.add(known);
        // An edit that has not reached Redis yet may be a new row.
        LongPredicate mayExist = id -> !edits.haveReachedRedis() || !known.rulesOut(id);
        return create(new Source<>(name, type, false, mayExist, query), known::add);
    }

    /** A cache of one value that everybody reads, under the id {@link CacheKey#ONLY}. */
    public <V> Cache<V> ofHotValue(String name, Class<V> type, Supplier<V> query) {
        return create(new Source<>(name, type, true, _ -> true, _ -> Optional.of(query.get())), _ -> {});
    }

    private <V> Cache<V> create(Source<V> source, LongConsumer noteExists) {
        var cache = new Cache<>(new SharedCache<>(source, entries, locks, mysql, settings), settings);
        edits.watch(source.name(), new Edits.Watcher(noteExists, cache::expireCopy));
        return cache;
    }

    @Scheduled(fixedDelay = 250)
    void rebuildLostFilters() {
        filters.forEach(KnownIds::rebuildIfLost);
    }

    @EventListener(RedisGate.Opening.class)
    void distrustFilters() {
        filters.forEach(KnownIds::distrust);
    }
}
