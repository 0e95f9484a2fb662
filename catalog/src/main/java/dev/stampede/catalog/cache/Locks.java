package dev.stampede.catalog.cache;

import dev.stampede.catalog.redis.RedisGate;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.redisson.api.LockOptions;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.springframework.stereotype.Component;

/** Redisson locks that last one lease. A holder may pause or die, so what must be right rests on claims instead. */
@Component
public class Locks {

    /** A lock that was tried. Close it on the same thread. */
    public final class Attempt implements AutoCloseable {

        private final @Nullable RLock held;

        private Attempt(@Nullable RLock held) {
            this.held = held;
        }

        public boolean succeeded() {
            return held != null;
        }

        @Override
        public void close() {
            RLock lock = held;
            if (lock != null) {
                gate.tell(() -> unlock(lock));
            }
        }
    }

    private final RedissonClient redisson;
    private final RedisGate gate;
    private final Duration lease;

    Locks(RedissonClient redisson, RedisGate gate, CacheSettings settings) {
        this.redisson = redisson;
        this.gate = gate;
        lease = settings.lease();
    }

    public Attempt reading(String name) {
        return attempt(redisson.getReadWriteLock(name).readLock(), Duration.ZERO);
    }

    public Attempt writing(String name, Duration wait) {
        return attempt(redisson.getReadWriteLock(name).writeLock(), wait);
    }

    Attempt loading(CacheKey key, Duration wait) {
        return attempt(loaderLock(key), wait);
    }

    /** After an edit the loader's work is void, and nobody should wait for it. */
    void dismissLoader(CacheKey key) {
        loaderLock(key).forceUnlock();
    }

    /**
     * Its waiters poll. Those of the usual lock subscribe, and give up at once if they cannot: which is so for some
     * seconds after an outage, just when every entry is missing.
     */
    private RLock loaderLock(CacheKey key) {
        return redisson.getSpinLock(key.loaderLock(), new LockOptions.ConstantBackOff().delay(20));
    }

    private Attempt attempt(RLock lock, Duration wait) {
        return new Attempt(gate.ask(() -> tryLock(lock, wait)).orElse(false) ? lock : null);
    }

    private boolean tryLock(RLock lock, Duration wait) {
        try {
            return lock.tryLock(wait.toMillis(), lease.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static void unlock(RLock lock) {
        try {
            lock.unlock();
        } catch (IllegalMonitorStateException _) {
            // Its lease ran out, or an edit dismissed this loader.
        }
    }
}
