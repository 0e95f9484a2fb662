package dev.stampede.catalog.cache;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.calls.OutageLog;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Values by id: this instance's copies, in front of a {@link SharedCache} in Redis, in front of MySQL.
 *
 * <ul>
 *   <li>Penetration, by ids that do not exist: {@link KnownIds}, and the absent markers of {@link SharedCache}.
 *   <li>Breakdown, when a hot entry expires: callers share one read here, and instances one loader there.
 *   <li>Avalanche, when many expire or Redis fails: jitter, {@link WarmUp}, {@link MySqlBound}, and stale answers here.
 *   <li>Consistency after an edit: {@link Edits}, and the claims of {@link Entries}.
 * </ul>
 */
public final class Cache<V> {

    /** How long a read may take before its callers settle for a stale answer. */
    private static final Duration STALE_AFTER = Duration.ofMillis(700);

    private record Read<V>(long startedAt, CompletableFuture<Optional<V>> result) {}

    private final OutageLog outages = new OutageLog(Cache.class);
    private final LoadingCache<Long, Copy> copies;
    private final SharedCache<V> shared;
    private final long localLifeNanos;

    /** How long a caller waits when there is no stale answer: enough to outlast a loader that has died. */
    private final Duration giveUpAfter;

    Cache(SharedCache<V> shared, CacheSettings settings) {
        this.shared = shared;
        localLifeNanos = settings.localLife().toNanos();
        giveUpAfter = settings.lease().plusMillis(200);
        copies = Caffeine.newBuilder()
                .maximumSize(settings.localSize())
                .executor(Runnable::run)
                .build(id -> new Copy(id));
    }

    public Optional<V> get(long id) {
        return getAll(List.of(id)).stream().findFirst();
    }

    /** The values that exist, in the order of their ids in the list. They are read side by side. */
    public List<V> getAll(List<Long> ids) {
        long askedAt = System.nanoTime();
        List<Copy> wanted = ids.stream().map(copies::get).toList();
        wanted.forEach(copy -> copy.readSince(askedAt - localLifeNanos));
        return wanted.stream().flatMap(copy -> copy.answer(askedAt).stream()).toList();
    }

    /** Reads a value from MySQL into both levels, whatever they hold. */
    public void reload(long id) {
        long startedAt = System.nanoTime();
        Copy copy = copies.get(id);
        copy.remember(startedAt, shared.load(id));
        copy.expire();
    }

    void expireCopy(long id) {
        Copy copy = copies.getIfPresent(id);
        if (copy != null) {
            copy.expire();
        }
    }

    /** One id's latest read, which may still be under way, and the last value that any read found. */
    private final class Copy {

        private final long id;
        private @Nullable Read<V> latest;
        private volatile @Nullable V lastKnown;
        private long lastKnownAt;

        Copy(long id) {
            this.id = id;
        }

        Optional<V> answer(long askedAt) {
            Read<V> read = readSince(askedAt - localLifeNanos);
            Optional<V> value = resultOrStale(read, askedAt);
            // A "no" from before the question may be older than the thing asked for.
            return value.isEmpty() && read.startedAt() - askedAt < 0
                    ? resultOrStale(readSince(askedAt), askedAt)
                    : value;
        }

        /** A read's age counts from its start, so a slow one cannot pass an old value off as new. */
        synchronized Read<V> readSince(long earliest) {
            if (latest == null || latest.startedAt() - earliest < 0) {
                long now = System.nanoTime();
                latest = new Read<>(
                        now,
                        CompletableFuture.supplyAsync(
                                () -> remember(now, shared.read(id)), Thread::startVirtualThread));
            }
            return latest;
        }

        synchronized Optional<V> remember(long startedAt, Optional<V> value) {
            if (lastKnown == null || startedAt - lastKnownAt > 0) {
                lastKnown = value.orElse(null);
                lastKnownAt = startedAt;
            }
            return value;
        }

        synchronized void expire() {
            latest = null;
        }

        private Optional<V> resultOrStale(Read<V> read, long askedAt) {
            long deadline =
                    lastKnown == null ? askedAt + giveUpAfter.toNanos() : read.startedAt() + STALE_AFTER.toNanos();
            try {
                return Uninterruptibles.getUninterruptibly(
                        read.result(), deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            } catch (ExecutionException | TimeoutException e) {
                outages.warn("A cache could not be refreshed", e);
                return Optional.of(Optional.ofNullable(lastKnown).orElseThrow(MySqlBound::busy));
            }
        }
    }
}
