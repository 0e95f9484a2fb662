package dev.stampede.catalog.cache;

import static java.util.Objects.requireNonNull;

import dev.stampede.catalog.redis.RedisHealth;
import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.redis.LuaScript;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.json.JsonMapper;

/** The Redis level of the cache, which all instances share. While Redis is down, every read goes to MySQL. */
@Component
public class SharedCache {

    /** A time to live that ends with the claim on the entry. */
    public static final Duration REST_OF_CLAIM = Duration.ZERO;

    /** How long Redis keeps a hot entry that is not refreshed, for example while MySQL is down. */
    private static final Duration HOT_TTL = Duration.ofDays(1);

    private static final JsonMapper JSON = new JsonMapper();

    /** An entry without a value is an absent marker: it caches "not found" (against penetration). */
    record Entry<V>(@Nullable V value, long expiresAtMillis) {

        long millisLeft() {
            return expiresAtMillis - System.currentTimeMillis();
        }
    }

    private static final LuaScript<List<String>> CLAIM = LuaScript.ofList("claim.lua");
    private static final LuaScript<String> FILL = LuaScript.of("fill.lua");

    private final OutageLog outages = new OutageLog(SharedCache.class);
    private final StringRedisTemplate redis;
    private final RedisHealth health;
    private final CacheLocks locks;
    private final MySqlReadLimiter mysql;
    private final CacheSettings settings;

    SharedCache(
            StringRedisTemplate redis,
            RedisHealth health,
            CacheLocks locks,
            MySqlReadLimiter mysql,
            CacheSettings settings) {
        this.redis = redis;
        this.health = health;
        this.locks = locks;
        this.mysql = mysql;
        this.settings = settings;
    }

    <V> Optional<V> get(CacheSource<V> source, long id) {
        Entry<V> entry = readEntry(source, id);
        if (entry == null) {
            return source.mayExist().test(id) ? loadOnce(source, id) : Optional.empty();
        }
        if (entry.millisLeft() <= 0) {
            Thread.startVirtualThread(() -> refresh(source, id));
        }
        return Optional.ofNullable(entry.value());
    }

    /** Against breakdown: one instance loads, and the others find its entry when they get the lock. */
    private <V> Optional<V> loadOnce(CacheSource<V> source, long id) {
        return locks.withLock(locks.loaderLock(source.key(id)), settings.claimLife(), _ -> {
            Entry<V> entry = readEntry(source, id);
            return entry == null || entry.millisLeft() <= 0 ? reload(source, id) : Optional.ofNullable(entry.value());
        });
    }

    private void refresh(CacheSource<?> source, long id) {
        try {
            loadOnce(source, id);
        } catch (RuntimeException e) {
            outages.warn("Serving an expired " + source.name(), e);
        }
    }

    <V> Optional<V> reload(CacheSource<V> source, long id) {
        // Against avalanche: with jitter, entries that were loaded together do not expire together.
        long ttl =
                (long) (settings.ttl().toMillis() * ThreadLocalRandom.current().nextDouble(0.8, 1.2));
        Map<Long, Entry<V>> loaded = load(
                source.name(),
                List.of(id),
                () -> Map.of(id, new Entry<V>(source.query().apply(id).orElse(null), System.currentTimeMillis() + ttl)),
                entry -> entry.value() == null ? REST_OF_CLAIM : source.hot() ? HOT_TTL : Duration.ofMillis(ttl));
        return Optional.ofNullable(requireNonNull(loaded.get(id)).value());
    }

    /**
     * Runs a MySQL query and caches what it returns, by id. Each entry is claimed before the query, and filled only if
     * its claim is still there. {@link #delete} removes the claim, so a slow reader cannot put an old value back.
     */
    public <V> Map<Long, V> load(
            String cache, List<Long> ids, Supplier<Map<Long, V>> query, Function<V, Duration> ttl) {
        List<String> claims = ids.stream().map(id -> RedisKeys.claim(cache, id)).toList();
        List<String> claimIds = health.tryGet(() -> CLAIM.run(
                        redis, claims, UUID.randomUUID(), settings.claimLife().toMillis()))
                .orElse(List.of());
        Map<Long, V> found = mysql.read(query);

        var keys = new ArrayList<String>();
        var args = new ArrayList<Object>();
        for (int i = 0; i < claimIds.size(); i++) {
            V value = found.get(ids.get(i));
            if (value != null) {
                keys.addAll(List.of(RedisKeys.entry(cache, ids.get(i)), claims.get(i)));
                args.addAll(List.of(
                        claimIds.get(i),
                        JSON.writeValueAsString(value),
                        ttl.apply(value).toMillis()));
            }
        }
        if (!keys.isEmpty()) {
            health.tryRun(() -> FILL.run(redis, keys, args.toArray()));
        }
        return found;
    }

    /** The JSON of the entries that exist. Empty while Redis is down. */
    public List<String> read(String cache, List<Long> ids) {
        List<String> keys = ids.stream().map(id -> RedisKeys.entry(cache, id)).toList();
        return health.tryGet(() -> redis.opsForValue().multiGet(keys)).stream()
                .flatMap(List::stream)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Deletes entries and their claims. Throws if Redis is down. */
    public void delete(List<CacheKey> keys) {
        redis.delete(keys.stream()
                .flatMap(key ->
                        Stream.of(RedisKeys.entry(key.cache(), key.id()), RedisKeys.claim(key.cache(), key.id())))
                .toList());
    }

    private <V> @Nullable Entry<V> readEntry(CacheSource<V> source, long id) {
        List<String> found = read(source.name(), List.of(id));
        JavaType type = JSON.getTypeFactory().constructParametricType(Entry.class, source.type());
        return found.isEmpty() ? null : JSON.readValue(found.getFirst(), type);
    }
}
