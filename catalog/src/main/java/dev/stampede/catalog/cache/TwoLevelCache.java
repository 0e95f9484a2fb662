package dev.stampede.catalog.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.contracts.error.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * The local level of the cache, in front of {@link SharedCache}. Callers that want the same entry share one read
 * (against breakdown). If that read fails or is slow, they get the last known value (against avalanche).
 */
@Component
public class TwoLevelCache {

    /** How long a read may take before its callers get the last known value. */
    private static final Duration SLOW_READ = Duration.ofMillis(700);

    private record Read(long startedAt, CompletableFuture<Optional<?>> result) {}

    private record Copy(long readAt, Object value) {}

    private final OutageLog outages = new OutageLog(TwoLevelCache.class);
    private final Cache<CacheKey, Read> reads;
    private final Cache<CacheKey, Copy> lastKnown;
    private final SharedCache shared;
    private final Duration maxWait;

    TwoLevelCache(SharedCache shared, CacheSettings settings) {
        this.shared = shared;
        // Long enough for the lock of a dead loader to expire.
        maxWait = settings.claimLife().plusMillis(200);
        // A read is stored when it starts, so a slow one does not keep an old value for longer.
        reads = bounded(settings).expireAfterWrite(settings.localLife()).build();
        lastKnown = bounded(settings).build();
    }

    /** The value of a {@link CacheSource#hotValue}. */
    public <V> V get(CacheSource<V> source) {
        return getAll(source, List.of(CacheKey.SINGLE)).getFirst();
    }

    /** The values that exist, in the order of {@code ids}. They are read in parallel. */
    public <V> List<V> getAll(CacheSource<V> source, List<Long> ids) {
        long askedAt = System.nanoTime();
        List<Read> started = ids.stream().map(id -> joinOrStart(source, id)).toList();
        var values = new ArrayList<V>();
        for (int i = 0; i < ids.size(); i++) {
            CacheKey key = source.key(ids.get(i));
            Read read = started.get(i);
            Optional<?> value = await(key, read, askedAt);
            // The row may have been created after this read started, so an older "not found" is not trusted.
            if (value.isEmpty() && read.startedAt() - askedAt < 0) {
                reads.asMap().remove(key, read);
                value = await(key, joinOrStart(source, key.id()), askedAt);
            }
            value.map(source.type()::cast).ifPresent(values::add);
        }
        return values;
    }

    /** Reads a value from MySQL into both levels, whatever they hold now. */
    public void reload(CacheSource<?> source, long id) {
        long now = System.nanoTime();
        remember(source.key(id), now, shared.reload(source, id));
        evictLocally(source.key(id));
    }

    void evictLocally(CacheKey key) {
        reads.invalidate(key);
    }

    private Read joinOrStart(CacheSource<?> source, long id) {
        return reads.get(source.key(id), key -> {
            long now = System.nanoTime();
            Supplier<Optional<?>> read = () -> remember(key, now, shared.get(source, id));
            return new Read(now, CompletableFuture.supplyAsync(read, Thread::startVirtualThread));
        });
    }

    private Optional<?> remember(CacheKey key, long readAt, Optional<?> value) {
        // Reads may finish out of order. The one that started last has the newest value.
        value.ifPresentOrElse(
                found -> lastKnown
                        .asMap()
                        .merge(key, new Copy(readAt, found), (a, b) -> a.readAt() - b.readAt() > 0 ? a : b),
                () -> lastKnown.invalidate(key));
        return value;
    }

    private Optional<?> await(CacheKey key, Read read, long askedAt) {
        Copy stale = lastKnown.getIfPresent(key);
        long deadline = stale == null ? askedAt + maxWait.toNanos() : read.startedAt() + SLOW_READ.toNanos();
        try {
            return Uninterruptibles.getUninterruptibly(
                    read.result(), deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException e) {
            outages.warn("A cache could not be refreshed", e);
            Copy newest = lastKnown.asMap().getOrDefault(key, stale);
            if (newest == null) {
                throw ErrorCode.CATALOG_BUSY.exception();
            }
            return Optional.of(newest.value());
        }
    }

    /** Hot values weigh nothing, so that products never push the home page out. */
    private static Caffeine<CacheKey, Object> bounded(CacheSettings settings) {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(settings.localSize())
                .weigher((CacheKey key, Object _) -> key.id() == CacheKey.SINGLE ? 0 : 1);
    }
}
