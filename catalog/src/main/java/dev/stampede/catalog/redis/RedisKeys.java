package dev.stampede.catalog.redis;

import java.time.LocalDate;
import java.util.UUID;

/** The catalog's names in Redis. The braces keep keys that one script uses together in one cluster slot. */
public final class RedisKeys {

    public static final String EVICTIONS_CHANNEL = "catalog:evictions";
    public static final String PRICES_LOCK = "catalog:{price}:lock";
    public static final String UNSAVED_VIEWS = "catalog:{views}:unsaved";
    public static final String BEST_SELLERS = "catalog:best-sellers";

    /** The key that the health probe reads. It is never written. */
    static final String PROBE = "catalog:probe";

    private RedisKeys() {}

    public static String entry(String cache, long id) {
        return "catalog:{" + cache + "}:" + id;
    }

    public static String claim(String cache, long id) {
        return entry(cache, id) + ":claim";
    }

    public static String loaderLock(String cache, long id) {
        return entry(cache, id) + ":lock";
    }

    public static String bloomFilter(String cache) {
        return "catalog:{" + cache + "}:bloom";
    }

    public static String views(long productId) {
        return "catalog:{views}:" + productId;
    }

    public static String lastViewBatch(UUID instance) {
        return "catalog:{views}:batch:" + instance;
    }

    public static String activeBuyers(LocalDate day) {
        return "catalog:active:" + day;
    }
}
