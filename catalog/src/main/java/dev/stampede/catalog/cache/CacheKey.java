package dev.stampede.catalog.cache;

/** Names a cache entry. The id is a number, so no user input can end up in a Redis key. */
public record CacheKey(String cache, long id) {

    /** The id in a cache that holds a single value. */
    public static final long SINGLE = 0;
}
