package dev.stampede.labs.strategies;

import io.lettuce.core.api.sync.RedisCommands;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;

/** A lock that all instances share. Taking it, writing the stock and releasing it each wait for the disk. */
record RedissonLock(RedissonClient redisson, RedisCommands<String, String> redis) implements Strategy {

    @Override
    public boolean buy(int buyerId) {
        RLock lock = redisson.getLock("stock-lock");
        lock.lock();
        try {
            int units = Integer.parseInt(redis.get("stock"));
            if (units < 1) {
                return false;
            }
            redis.set("stock", Integer.toString(units - 1));
            return true;
        } finally {
            lock.unlock();
        }
    }
}
