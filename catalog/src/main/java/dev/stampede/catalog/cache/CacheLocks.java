package dev.stampede.catalog.cache;

import dev.stampede.catalog.redis.RedisHealth;
import dev.stampede.catalog.redis.RedisKeys;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.redisson.api.LockOptions;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Redisson locks that expire after a claim's life. A holder may pause or die, so correctness rests on claims, not on these. */
@Component
public class CacheLocks {

    private final RedissonClient redisson;
    private final RedisHealth health;
    private final Duration claimLife;

    CacheLocks(RedissonClient redisson, RedisHealth health, CacheSettings settings) {
        this.redisson = redisson;
        this.health = health;
        claimLife = settings.claimLife();
    }

    /** Runs {@code work} whether or not the lock was acquired, and tells it which. */
    public <T> T withLock(RLock lock, Duration wait, Function<Boolean, T> work) {
        boolean locked = health.tryGet(() -> tryLock(lock, wait, claimLife)).orElse(false);
        try {
            return work.apply(locked);
        } finally {
            if (locked) {
                health.tryRun(() -> unlock(lock));
            }
        }
    }

    /** Tries to hold the lock until the present transaction ends, for a claim's life and {@code extra} at most. */
    public void lockForTransaction(RLock lock, Duration wait, Duration extra) {
        if (health.tryGet(() -> tryLock(lock, wait, claimLife.plus(extra))).orElse(false)) {
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCompletion(int status) {
                    health.tryRun(() -> unlock(lock));
                }
            });
        }
    }

    /** A spin lock, because waiting for the usual lock needs pub/sub, which fails for some seconds after an outage. */
    RLock loaderLock(CacheKey key) {
        return redisson.getSpinLock(
                RedisKeys.loaderLock(key.cache(), key.id()), new LockOptions.ConstantBackOff().delay(20));
    }

    private boolean tryLock(RLock lock, Duration wait, Duration life) {
        try {
            return lock.tryLock(wait.toMillis(), life.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static void unlock(RLock lock) {
        try {
            lock.unlock();
        } catch (IllegalMonitorStateException _) {
            // The lock has expired, or an eviction has released it.
        }
    }
}
