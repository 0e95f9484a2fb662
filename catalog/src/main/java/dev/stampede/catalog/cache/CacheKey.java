package dev.stampede.catalog.cache;

import dev.stampede.catalog.redis.RedisKeys;

/** Names an entry. Its id is a number, so no text of a user's can end up in a Redis key. */
public record CacheKey(String cache, long id) {

    /** The id in a cache that holds one value. */
    public static final long ONLY = 0;

    String entry() {
        return RedisKeys.entry(cache, id);
    }

    String claim() {
        return RedisKeys.claim(cache, id);
    }

    String loaderLock() {
        return RedisKeys.loaderLock(cache, id);
    }
}
