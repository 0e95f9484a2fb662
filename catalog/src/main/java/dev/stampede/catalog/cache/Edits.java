package dev.stampede.catalog.cache;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.catalog.redis.RedisGate;
import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.common.api.Json;
import dev.stampede.common.calls.OutageLog;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.redisson.api.RedissonClient;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Consistency: every change to cached data goes through here. It commits, deletes the entries in Redis, and tells the
 * other instances to drop their copies. A row in the same transaction has any instance do that again a moment later,
 * so this delayed second delete happens even if the editor dies or cannot reach Redis.
 */
@Component
public class Edits {

    private static final int BATCH_SIZE = 200;

    /** What one cache does about an edited id: once in Redis, and on every instance. */
    record Watcher(LongConsumer inRedis, LongConsumer locally) {

        static final Watcher NONE = new Watcher(_ -> {}, _ -> {});
    }

    private final OutageLog outages = new OutageLog(Edits.class);
    private final Map<String, Watcher> watchers = new ConcurrentHashMap<>();
    private final TransactionTemplate transactions;
    private final EvictionMapper evictions;
    private final Entries entries;
    private final Locks locks;
    private final RedissonClient redisson;
    private final RedisGate gate;
    private final Duration lease;
    private volatile long caughtUpAt;
    private volatile boolean subscribed;

    Edits(
            TransactionTemplate transactions,
            EvictionMapper evictions,
            Entries entries,
            Locks locks,
            RedissonClient redisson,
            RedisGate gate,
            CacheSettings settings) {
        this.transactions = transactions;
        this.evictions = evictions;
        this.entries = entries;
        this.locks = locks;
        this.redisson = redisson;
        this.gate = gate;
        lease = settings.lease();
        caughtUpAt = System.nanoTime() - lease.toNanos();
    }

    /** Runs a change in a transaction, and evicts the entries that it has made wrong. */
    public <T> T commit(Supplier<T> change, Function<T, List<CacheKey>> affected) {
        T result = requireNonNull(transactions.execute(_ -> {
            T changed = change.get();
            affected.apply(changed).forEach(key -> evictions.add(key.cache(), key.id()));
            return changed;
        }));
        List<CacheKey> keys = affected.apply(result);
        if (!gate.tell(() -> keys.forEach(this::evict))) {
            // Others may still reach Redis. Outwait what must never be stale there: exact prices, absent markers
            // and their trust in the Bloom filter all end within one lease.
            Uninterruptibles.sleepUninterruptibly(lease);
        }
        keys.forEach(this::expireCopy);
        return result;
    }

    void watch(String cache, Watcher watcher) {
        watchers.put(cache, watcher);
    }

    /** Whether Redis is sure to know of every edit that has returned. */
    boolean haveReachedRedis() {
        return System.nanoTime() - caughtUpAt < lease.toNanos();
    }

    @Scheduled(fixedDelay = 200)
    void deleteAgain() {
        if (gate.isOpen()) {
            catchUp();
        }
    }

    /** Applies the edits that Redis missed before anybody reads it. */
    @EventListener(RedisGate.Opening.class)
    void beforeRedisIsUsed() {
        if (!subscribed) {
            redisson.getTopic(RedisKeys.EVICTIONS_CHANNEL)
                    .addListener(String.class, (_, json) -> expireCopy(Json.read(json, CacheKey.class)));
            subscribed = true;
        }
        try {
            catchUp();
        } catch (DataAccessException e) {
            outages.warn("Using Redis although it may have missed edits", e); // Stale answers beat none.
        }
    }

    private void catchUp() {
        long startedAt = System.nanoTime();
        List<EvictionMapper.Eviction> due;
        do {
            due = evictions.oldest(BATCH_SIZE);
            if (!due.isEmpty()) {
                due.stream().map(EvictionMapper.Eviction::key).distinct().forEach(this::evict);
                evictions.remove(due);
            }
        } while (due.size() == BATCH_SIZE);
        caughtUpAt = startedAt;
    }

    private void evict(CacheKey key) {
        watchers.getOrDefault(key.cache(), Watcher.NONE).inRedis().accept(key.id());
        entries.delete(key);
        locks.dismissLoader(key);
        // A message can be lost. A copy's short life is the guarantee, and this makes the usual case instant.
        redisson.getTopic(RedisKeys.EVICTIONS_CHANNEL).publish(Json.write(key));
    }

    private void expireCopy(CacheKey key) {
        watchers.getOrDefault(key.cache(), Watcher.NONE).locally().accept(key.id());
    }
}
