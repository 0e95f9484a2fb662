package dev.stampede.seckill.rebuild;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.seckill.stock.SaleKeys;
import java.util.concurrent.locks.Lock;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;
import org.springframework.data.redis.RedisSystemException;
import org.springframework.stereotype.Component;

/**
 * Keeps two instances from rebuilding one sale at the same time. The lock only saves work: a holder can be paused and
 * lose it, and then the epoch is the fencing token.
 */
@Component
public class RebuildLock {
    private final OutageLog outages = new OutageLog(RebuildLock.class);
    private final RedissonClient redisson;

    public RebuildLock(RedissonClient redisson) {
        this.redisson = redisson;
    }

    /** Does nothing if another holds the lock. */
    public void runIfFree(long saleId, Runnable work) {
        Lock lock = redisson.getLock(new SaleKeys(saleId).rebuildLock());
        if (tryLock(lock)) {
            try {
                work.run();
            } finally {
                unlock(lock);
            }
        }
    }

    private static boolean tryLock(Lock lock) {
        try {
            return lock.tryLock();
        } catch (RedisException e) {
            throw new RedisSystemException(
                    "Redis failed",
                    e); // Throw Spring's exception and not Redisson's, so that the request ends as a 503.
        }
    }

    private void unlock(Lock lock) {
        try {
            lock.unlock();
        } catch (IllegalMonitorStateException | RedisException e) {
            outages.warn("The lock of a rebuild was lost, or will expire by itself", e);
        }
    }
}
