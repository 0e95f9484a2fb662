package dev.stampede.catalog.product;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.stampede.catalog.cache.CacheKey;
import dev.stampede.catalog.cache.Entries;
import dev.stampede.catalog.cache.Locks;
import dev.stampede.catalog.cache.MySqlBound;
import dev.stampede.catalog.redis.RedisGate;
import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.common.api.Json;
import dev.stampede.common.catalog.Offer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * The prices that checkout reads. They have no local copies and no stale answers.
 *
 * <p>They are filled under the read lock and changed under the write lock. The editor deletes the entry first, so if it
 * dies after its commit, there is no old price left behind. A lock can be lost to a pause or an outage, so two more
 * things hold without it: {@link Edits} voids the claims of slow readers before an edit returns, and if it cannot reach
 * Redis it outwaits the entry, which lives for one lease.
 *
 * <p>One lock covers all prices. Edits are rare, and a lock for each would cost a full cart 200 syncs to disk.
 */
@Component
class ExactPrices {

    private static final Duration WRITER_WAIT = Duration.ofMillis(500);

    private final ProductMapper rows;
    private final Entries entries;
    private final Locks locks;
    private final MySqlBound mysql;
    private final RedisGate gate;

    ExactPrices(ProductMapper rows, Entries entries, Locks locks, MySqlBound mysql, RedisGate gate) {
        this.rows = rows;
        this.entries = entries;
        this.locks = locks;
        this.mysql = mysql;
        this.gate = gate;
    }

    static CacheKey key(long productId) {
        return new CacheKey("price", productId);
    }

    /** A hit takes no lock, which would be a write: an entry that is there has not been edited. */
    List<Offer> offers(List<Long> ids) {
        var found = new HashMap<Long, Offer>();
        for (String json : entries.read(keys(ids))) {
            Offer offer = Json.read(json, Offer.class);
            found.put(offer.productId(), offer);
        }
        List<Long> missing = ids.stream().filter(id -> !found.containsKey(id)).toList();
        if (!missing.isEmpty()) {
            found.putAll(load(missing));
        }
        return ids.stream().map(found::get).filter(Objects::nonNull).toList();
    }

    <T> T whileChanging(long productId, Supplier<T> edit) {
        try (var _ = locks.writing(RedisKeys.PRICES_LOCK, WRITER_WAIT)) {
            gate.tell(() -> entries.delete(key(productId)));
            return edit.get();
        }
    }

    /** During an edit a reader does not wait. It reads MySQL, and caches nothing. */
    private Map<Long, Offer> load(List<Long> ids) {
        try (var lock = locks.reading(RedisKeys.PRICES_LOCK)) {
            List<Entries.Claim> claims = lock.succeeded() ? entries.claim(keys(ids)) : List.of();
            Map<Long, Offer> offers =
                    mysql.read(() -> rows.selectByIds(ids)).stream().collect(toMap(Product::id, Product::offer));
            entries.fill(claims.stream()
                    .filter(claim -> offers.containsKey(claim.key().id()))
                    .map(claim -> claim.briefly(
                            Json.write(requireNonNull(offers.get(claim.key().id())))))
                    .toList());
            return offers;
        }
    }

    private static List<CacheKey> keys(List<Long> ids) {
        return ids.stream().map(ExactPrices::key).toList();
    }
}
