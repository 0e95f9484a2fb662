package dev.stampede.catalog.product;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Lists;
import dev.stampede.catalog.cache.CacheKey;
import dev.stampede.catalog.cache.CacheLocks;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import dev.stampede.catalog.cache.SharedCache;
import dev.stampede.catalog.redis.RedisHealth;
import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.catalog.Offer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.redisson.api.RReadWriteLock;
import org.redisson.api.RedissonClient;
import org.springframework.stereotype.Component;

/**
 * The prices that checkout reads. They have no local copies and are never stale.
 *
 * <p>They are cached under the read lock and committed under the write lock. The editor deletes the entry before its
 * commit, so no old price is left if it dies just after. A pause or an outage can lose the lock, so there are two more
 * safeguards: {@link CacheInvalidator} deletes the claims of slow readers before an edit returns, and if it cannot
 * reach Redis it waits until the entry has expired.
 *
 * <p>One lock covers all prices. Edits are rare, and a lock for each would cost a full cart 200 syncs to disk.
 */
@Component
class ExactPrices {

    private static final String CACHE = "price";
    private static final Duration WRITER_WAIT = Duration.ofMillis(500);
    private static final Duration COMMIT_TIME_PER_PRODUCT = Duration.ofMillis(1);

    private final ProductMapper rows;
    private final SharedCache shared;
    private final CacheLocks locks;
    private final RReadWriteLock lock;
    private final MySqlReadLimiter mysql;
    private final RedisHealth health;

    ExactPrices(
            ProductMapper rows,
            SharedCache shared,
            CacheLocks locks,
            RedissonClient redisson,
            MySqlReadLimiter mysql,
            RedisHealth health) {
        this.rows = rows;
        this.shared = shared;
        this.locks = locks;
        this.lock = redisson.getReadWriteLock(RedisKeys.PRICES_LOCK);
        this.mysql = mysql;
        this.health = health;
    }

    static CacheKey key(long productId) {
        return new CacheKey(CACHE, productId);
    }

    /** A cache hit needs no lock, because an edit deletes the entry first. */
    List<Offer> offers(List<Long> ids) {
        var found = new HashMap<Long, Offer>();
        for (String json : shared.read(CACHE, ids)) {
            Offer offer = Json.read(json, Offer.class);
            found.put(offer.productId(), offer);
        }
        List<Long> missing = ids.stream().filter(id -> !found.containsKey(id)).toList();
        if (!missing.isEmpty()) {
            found.putAll(load(missing));
        }
        return ids.stream().map(found::get).filter(Objects::nonNull).toList();
    }

    /** Call it last in the transaction of a change. Until that ends, none of these prices is cached. */
    void beforeCommit(List<Long> productIds) {
        // The commit of a large import takes longer than a claim's life.
        locks.lockForTransaction(
                lock.writeLock(), WRITER_WAIT, COMMIT_TIME_PER_PRODUCT.multipliedBy(productIds.size()));
        List<CacheKey> keys = productIds.stream().map(ExactPrices::key).toList();
        health.tryRun(() -> Lists.partition(keys, 1000).forEach(shared::delete));
    }

    /** During an edit a reader does not wait. It reads MySQL, and caches nothing. */
    private Map<Long, Offer> load(List<Long> ids) {
        Supplier<Map<Long, Offer>> query =
                () -> rows.selectByIds(ids).stream().collect(toMap(Product::id, Product::offer));
        return locks.withLock(
                lock.readLock(),
                Duration.ZERO,
                locked -> locked ? shared.load(CACHE, ids, query, _ -> SharedCache.REST_OF_CLAIM) : mysql.read(query));
    }
}
