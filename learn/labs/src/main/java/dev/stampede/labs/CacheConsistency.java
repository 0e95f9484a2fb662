package dev.stampede.labs;

import static io.lettuce.core.ScriptOutputType.BOOLEAN;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.PriceTable;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/** A reader has got the price 100 from MySQL. Before it fills the cache, an editor makes it 80. */
final class CacheConsistency implements Lab {
    private static final String FILL_IF_CLAIMED = """
            if redis.call('GET', KEYS[2]) ~= ARGV[2] then return false end
            redis.call('SET', KEYS[1], ARGV[1])
            return true""";

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        var table = new PriceTable(servers.mysql());
        RedisServer server = servers.redis();
        var redis = server.commands();
        IntFunction<String> fromMySql = id -> table.price(id).orElseThrow();
        IntFunction<String> shown =
                id -> Optional.ofNullable(redis.get("price:" + id)).orElseGet(() -> fromMySql.apply(id));
        IntConsumer evict = id -> redis.del("price:" + id, "claim:" + id);
        IntConsumer edit = id -> {
            table.setPrice(id, 80);
            evict.accept(id);
        };
        results.heading("The price shown after it was changed from 100 to 80");

        String read = fromMySql.apply(1);
        edit.accept(1);
        redis.set("price:1", read);
        results.broken("update, then delete", shown.apply(1), "100"::equals);

        read = fromMySql.apply(2);
        edit.accept(2);
        redis.set("price:2", read);
        evict.accept(2);
        results.right("and delete again after a delay", shown.apply(2), "80"::equals);

        read = fromMySql.apply(3);
        edit.accept(3);
        evict.accept(3);
        redis.set("price:3", read);
        results.broken("the same, with a reader slower than the delay", shown.apply(3), "100"::equals);

        var lock = server.redisson().getReadWriteLock("lock");
        var hasRead = new CompletableFuture<Boolean>();
        var editor = hasRead.thenRunAsync(() -> holding(lock.writeLock(), () -> edit.accept(4)));
        holding(lock.readLock(), () -> {
            String price = fromMySql.apply(4);
            hasRead.complete(true);
            // Redisson waits for a lock on a channel, so the editor has either finished or is held up.
            Race.waitUntil(() -> editor.isDone() || !redis.pubsubChannels().isEmpty());
            redis.set("price:4", price);
        });
        editor.join();
        results.right("a read/write lock makes the editor wait", shown.apply(4), "80"::equals);

        redis.set("claim:5", "mine");
        read = fromMySql.apply(5);
        edit.accept(5);
        redis.eval(FILL_IF_CLAIMED, BOOLEAN, new String[] {"price:5", "claim:5"}, read, "mine");
        results.right("a claim, which the delete takes away", shown.apply(5), "80"::equals);
    }

    private static void holding(Lock lock, Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }
}
