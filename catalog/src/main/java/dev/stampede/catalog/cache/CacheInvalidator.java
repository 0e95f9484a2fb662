package dev.stampede.catalog.cache;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.extension.plugins.pagination.PageDTO;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.catalog.cache.EvictionMapper.Eviction;
import dev.stampede.catalog.redis.RedisHealth;
import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.common.api.Json;
import dev.stampede.common.calls.OutageLog;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.redisson.api.RTopic;
import org.redisson.api.RedissonClient;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Keeps the cache consistent with MySQL by a delayed double delete. The first delete follows the commit. The second
 * comes from an outbox row in the same transaction, so it happens even if this instance dies or cannot reach Redis.
 */
@Component
public class CacheInvalidator {

    /** Published before entries are deleted from Redis. A listener that throws has the eviction repeated later. */
    public record Evicting(List<CacheKey> keys) {}

    private static final int BATCH_SIZE = 1000;

    /** After a larger change, such as an import, the instances' own copies are left to expire. */
    private static final int MAX_ANNOUNCED = 200;

    private final OutageLog outages = new OutageLog(CacheInvalidator.class);
    private final TransactionTemplate transactions;
    private final EvictionMapper outbox;
    private final TwoLevelCache cache;
    private final SharedCache shared;
    private final CacheLocks locks;
    private final RTopic channel;
    private final RedisHealth health;
    private final ApplicationEventPublisher events;
    private final Duration claimLife;
    private volatile long drainedAt;
    private volatile boolean subscribed;

    CacheInvalidator(
            TransactionTemplate transactions,
            EvictionMapper outbox,
            TwoLevelCache cache,
            SharedCache shared,
            CacheLocks locks,
            RedissonClient redisson,
            RedisHealth health,
            ApplicationEventPublisher events,
            CacheSettings settings) {
        this.transactions = transactions;
        this.outbox = outbox;
        this.cache = cache;
        this.shared = shared;
        this.locks = locks;
        this.health = health;
        this.events = events;
        channel = redisson.getTopic(RedisKeys.EVICTIONS_CHANNEL);
        claimLife = settings.claimLife();
        drainedAt = System.nanoTime() - claimLife.toNanos();
    }

    /** Runs a change in a transaction, and then evicts the entries that it affects. */
    public <T> T commit(Supplier<T> change, Function<T, List<CacheKey>> affected) {
        T result = requireNonNull(transactions.execute(_ -> {
            T changed = change.get();
            Lists.partition(affected.apply(changed), BATCH_SIZE).forEach(batch -> outbox.add(Json.write(batch)));
            return changed;
        }));
        List<CacheKey> keys = affected.apply(result);
        if (!health.tryRun(() -> Lists.partition(keys, BATCH_SIZE).forEach(this::evict))) {
            // Other instances may still reach Redis. Exact prices, absent markers and isUpToDate() must never be
            // stale there, and each of them expires within a claim's life.
            Uninterruptibles.sleepUninterruptibly(claimLife);
        }
        keys.forEach(cache::evictLocally);
        return result;
    }

    /** Whether Redis has certainly seen the evictions of every {@link #commit} that has returned, on any instance. */
    public boolean isUpToDate() {
        return System.nanoTime() - drainedAt < claimLife.toNanos();
    }

    @Scheduled(fixedDelay = 200)
    void deleteAgain() {
        health.pauseIfIdle();
        if (health.isUp()) {
            drainOutbox();
        }
    }

    /** Applies the evictions that Redis has missed, before this instance reads it again. */
    @EventListener(RedisHealth.Recovering.class)
    void catchUp() {
        if (!subscribed) {
            channel.addListener(String.class, (_, json) -> cache.evictLocally(Json.read(json, CacheKey.class)));
            subscribed = true;
        }
        try {
            drainOutbox();
        } catch (DataAccessException e) {
            outages.warn("Using Redis although it may have missed edits", e); // A stale answer is better than none.
        }
    }

    private void drainOutbox() {
        long startedAt = System.nanoTime();
        List<Eviction> rows;
        do {
            rows = outbox.selectList(PageDTO.of(1, BATCH_SIZE, false), new QueryWrapper<Eviction>().orderByAsc("id"));
            evict(rows.stream()
                    .map(row -> new CacheKey(row.cacheName(), row.entryId()))
                    .distinct()
                    .toList());
            // By id and not by range, because a lower id may have been committed since these were read.
            outbox.deleteByIds(rows.stream().map(Eviction::id).toList());
        } while (rows.size() == BATCH_SIZE);
        drainedAt = startedAt;
    }

    private void evict(List<CacheKey> keys) {
        if (keys.isEmpty()) {
            return;
        }
        events.publishEvent(new Evicting(keys));
        shared.delete(keys);
        if (keys.size() <= MAX_ANNOUNCED) {
            keys.forEach(this::announce);
        }
    }

    private void announce(CacheKey key) {
        // A running loader has just lost its claim, so nobody should wait for it.
        locks.loaderLock(key).forceUnlock();
        // If this message is lost, the local copies still expire after their short life.
        channel.publish(Json.write(key));
    }
}
