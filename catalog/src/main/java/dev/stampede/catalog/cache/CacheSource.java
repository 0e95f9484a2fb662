package dev.stampede.catalog.cache;

import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/**
 * What a cache holds, and how to read it from MySQL.
 *
 * @param hot whether the entry expires only logically: it stays in Redis, and is served while it is refreshed
 * @param mayExist false for an id that certainly has no row
 */
public record CacheSource<V>(
        String name, Class<V> type, boolean hot, LongPredicate mayExist, LongFunction<Optional<V>> query) {

    /** A single value that every visitor reads, under the id {@link CacheKey#SINGLE}. */
    public static <V> CacheSource<V> hotValue(String name, Class<V> type, Supplier<V> query) {
        return new CacheSource<>(name, type, true, _ -> true, _ -> Optional.of(query.get()));
    }

    public CacheKey key(long id) {
        return new CacheKey(name, id);
    }
}
