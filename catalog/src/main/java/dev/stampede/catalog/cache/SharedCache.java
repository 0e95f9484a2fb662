package dev.stampede.catalog.cache;

import dev.stampede.common.calls.OutageLog;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.json.JsonMapper;

/** The level of a {@link Cache} that all instances share. While Redis is away, every read goes through to MySQL. */
final class SharedCache<V> {

    /** How long Redis keeps a hot entry that nobody refreshes, as while MySQL is down. */
    private static final Duration HOT_LIFE = Duration.ofDays(1);

    private static final JsonMapper JSON = new JsonMapper();

    /** Without a value it is an absent marker. */
    record Entry<V>(@Nullable V value, long expiresAtMillis) {

        boolean hasExpired() {
            return System.currentTimeMillis() >= expiresAtMillis;
        }
    }

    private final OutageLog outages = new OutageLog(SharedCache.class);
    private final Source<V> source;
    private final JavaType entryType;
    private final Entries entries;
    private final Locks locks;
    private final MySqlBound mysql;
    private final CacheSettings settings;

    SharedCache(Source<V> source, Entries entries, Locks locks, MySqlBound mysql, CacheSettings settings) {
        this.source = source;
        this.entryType = JSON.getTypeFactory().constructParametricType(Entry.class, source.type());
        this.entries = entries;
        this.locks = locks;
        this.mysql = mysql;
        this.settings = settings;
    }

    Optional<V> read(long id) {
        Entry<V> entry = stored(id);
        if (entry == null) {
            return source.mayExist().test(id) ? loadOnce(id) : Optional.empty();
        }
        // Breakdown: a hot entry expires only logically, so nobody waits for its refresh.
        if (source.hot() && entry.hasExpired()) {
            Thread.startVirtualThread(() -> refresh(id));
        }
        return Optional.ofNullable(entry.value());
    }

    Optional<V> load(long id) {
        List<Entries.Claim> claims = entries.claim(List.of(key(id)));
        Optional<V> value = mysql.read(() -> source.query().apply(id));
        entries.fill(claims.stream().map(claim -> fill(claim, value)).toList());
        return value;
    }

    /** Breakdown: one instance loads, and the others find its entry when they get the lock. */
    private Optional<V> loadOnce(long id) {
        try (var _ = locks.loading(key(id), settings.lease())) {
            Entry<V> entry = stored(id);
            return entry == null ? load(id) : Optional.ofNullable(entry.value());
        }
    }

    private void refresh(long id) {
        try (var lock = locks.loading(key(id), Duration.ZERO)) {
            Entry<V> entry = stored(id);
            if (lock.succeeded() && entry != null && entry.hasExpired()) {
                load(id);
            }
        } catch (RuntimeException e) {
            outages.warn("Serving an expired " + source.name(), e);
        }
    }

    private Entries.Fill fill(Entries.Claim claim, Optional<V> value) {
        // Avalanche: entries that were loaded together do not expire together.
        long life =
                (long) (settings.ttl().toMillis() * ThreadLocalRandom.current().nextDouble(0.8, 1.2));
        String json = JSON.writeValueAsString(new Entry<V>(value.orElse(null), System.currentTimeMillis() + life));
        // Penetration: an unknown id that got past the filter leaves an absent marker.
        return value.isEmpty()
                ? claim.briefly(json)
                : claim.with(json, source.hot() ? HOT_LIFE : Duration.ofMillis(life));
    }

    private @Nullable Entry<V> stored(long id) {
        List<String> found = entries.read(List.of(key(id)));
        return found.isEmpty() ? null : JSON.readValue(found.getFirst(), entryType);
    }

    private CacheKey key(long id) {
        return new CacheKey(source.name(), id);
    }
}
