package dev.stampede.catalog.product;

import dev.stampede.catalog.cache.CacheInvalidator;
import dev.stampede.catalog.cache.CacheKey;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import dev.stampede.catalog.redis.RedisHealth;
import dev.stampede.catalog.redis.RedisKeys;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RBloomFilter;
import org.redisson.api.RedissonClient;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Against cache penetration: a Bloom filter of the product ids that exist.
 *
 * <p>A filter that Redis has lost, or that is half rebuilt, would deny real ids. So each instance adds a random marker
 * and then every id, and trusts the filter only while its marker is still in it.
 */
@Component
class ProductBloomFilter {

    private static final long CAPACITY = 500_000;
    private static final double FALSE_POSITIVES = 0.001;

    private final RBloomFilter<String> filter;
    private final RedisHealth health;
    private final CacheInvalidator invalidator;
    private final ProductMapper rows;
    private final MySqlReadLimiter mysql;
    private volatile @Nullable String marker;

    ProductBloomFilter(
            RedissonClient redisson,
            RedisHealth health,
            CacheInvalidator invalidator,
            ProductMapper rows,
            MySqlReadLimiter mysql) {
        this.filter = redisson.getBloomFilter(RedisKeys.bloomFilter(Product.CACHE));
        this.health = health;
        this.invalidator = invalidator;
        this.rows = rows;
        this.mysql = mysql;
    }

    boolean mayExist(long id) {
        String expected = marker;
        // The marker is checked after the id, to prove that the filter was complete when it answered.
        return expected == null
                || !invalidator.isUpToDate()
                || health.tryGet(() -> filter.contains(Long.toString(id)) || !filter.contains(expected))
                        .orElse(true);
    }

    /** A new product causes an eviction too, so the outbox makes sure that its id gets here. */
    @EventListener
    void addEvictedIds(CacheInvalidator.Evicting event) {
        List<Long> ids = event.keys().stream()
                .filter(key -> key.cache().equals(Product.CACHE))
                .map(CacheKey::id)
                .toList();
        if (!ids.isEmpty()) {
            add(ids);
        }
    }

    /** After a failover, Redis may have the marker but not the newest ids. */
    @EventListener(RedisHealth.Recovering.class)
    void distrust() {
        marker = null;
    }

    /** While the catalog is idle nobody asks the filter, so it need not be checked for loss. */
    @Scheduled(fixedDelay = 250)
    void poll() {
        health.pauseIfIdle();
        if (marker == null || !health.isIdle()) {
            rebuildIfLost();
        }
    }

    synchronized void rebuildIfLost() {
        String current = marker;
        if (!health.isUp() || (current != null && filter.isExists() && filter.contains(current))) {
            return;
        }
        distrust();
        String next = UUID.randomUUID().toString();
        add(List.of(next));
        for (List<Long> ids = idsAfter(0); !ids.isEmpty(); ids = idsAfter(ids.getLast())) {
            add(ids);
        }
        marker = next;
    }

    private List<Long> idsAfter(long id) {
        return mysql.read(() -> rows.idsAfter(id));
    }

    private void add(List<?> members) {
        if (filter.tryInit(CAPACITY, FALSE_POSITIVES)) {
            distrust();
        }
        filter.add(members.stream().map(String::valueOf).toList());
    }
}
