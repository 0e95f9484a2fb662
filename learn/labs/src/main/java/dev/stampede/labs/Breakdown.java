package dev.stampede.labs;

import static io.lettuce.core.SetArgs.Builder.ex;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.PriceTable;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.Results;
import io.lettuce.core.SetArgs;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** The entry that everybody reads has just expired, and thirty readers notice together. */
final class Breakdown implements Lab {
    private static final int READERS = 30;
    private static final SetArgs FOR_A_WHILE = SetArgs.Builder.nx().ex(10);

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        var table = new PriceTable(servers.mysql());
        var redis = servers.redis().commands();
        Runnable load = () -> redis.set("price", table.price(1).orElseThrow());

        // Each reader returns whether it had to wait for MySQL.
        Predicate<Runnable> everybodyLoads = barrier -> {
            boolean missed = redis.get("price") == null;
            barrier.run();
            if (missed) {
                load.run();
            }
            return missed;
        };
        Predicate<Runnable> oneLoads = barrier -> {
            boolean missed = redis.get("price") == null;
            barrier.run();
            if (missed && redis.set("loading", "", FOR_A_WHILE) != null) {
                load.run();
            }
            Race.waitUntil(() -> redis.get("price") != null);
            return missed;
        };
        // The value has no expiry. A second key says whether it is fresh.
        Predicate<Runnable> oldValueMeanwhile = barrier -> {
            boolean stale = redis.exists("fresh") == 0;
            boolean missed = redis.get("price") == null;
            barrier.run();
            if (stale && redis.set("loading", "", FOR_A_WHILE) != null) {
                var _ = Race.inBackground(load).thenRun(() -> redis.set("fresh", "", ex(600)));
            }
            return missed;
        };

        var waited = new AtomicInteger();
        results.heading("MySQL queries from %d readers".formatted(READERS));
        results.broken(
                "whoever misses, loads",
                table.queriesDuring(() -> Race.winners(READERS, everybodyLoads)),
                n -> n == READERS);
        redis.flushall();
        results.right(
                "one loads, under a lock",
                table.queriesDuring(() -> waited.set(Race.winners(READERS, oneLoads))),
                n -> n == 1);
        results.fact("readers who waited for it", waited);
        redis.del("loading");
        results.right(
                "logical expiry, refreshed in the background",
                table.queriesDuring(() -> {
                    waited.set(Race.winners(READERS, oldValueMeanwhile));
                    Race.waitUntil(() -> redis.exists("fresh") == 1);
                }),
                n -> n == 1);
        results.right("readers who waited for it", waited.get(), n -> n == 0);
    }
}
