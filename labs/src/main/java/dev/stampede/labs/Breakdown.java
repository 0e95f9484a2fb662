package dev.stampede.labs;

import static io.lettuce.core.SetArgs.Builder.ex;

import dev.stampede.labs.desk.Desk;
import dev.stampede.labs.desk.Lab;
import dev.stampede.labs.desk.Race;
import dev.stampede.labs.desk.Results;
import dev.stampede.labs.desk.Shelf;
import io.lettuce.core.SetArgs;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** The entry that everybody reads has just expired, and thirty readers notice together. */
final class Breakdown implements Lab {
    private static final int READERS = 30;
    private static final SetArgs FOR_A_WHILE = SetArgs.Builder.nx().ex(10);

    @Override
    public void run(Desk desk, Results results) throws Exception {
        var shelf = new Shelf(desk.mysql());
        var redis = desk.redis().commands();
        Runnable load = () -> redis.set("price", shelf.price(1).orElseThrow());

        // Each reader returns whether it had to wait for MySQL.
        Predicate<Runnable> everybodyLoads = meet -> {
            boolean missed = redis.get("price") == null;
            meet.run();
            if (missed) {
                load.run();
            }
            return missed;
        };
        Predicate<Runnable> oneLoads = meet -> {
            boolean missed = redis.get("price") == null;
            meet.run();
            if (missed && redis.set("loading", "", FOR_A_WHILE) != null) {
                load.run();
            }
            Race.until(() -> redis.get("price") != null);
            return missed;
        };
        // The value has no expiry. A second key says whether it is fresh.
        Predicate<Runnable> oldValueMeanwhile = meet -> {
            boolean stale = redis.exists("fresh") == 0;
            boolean missed = redis.get("price") == null;
            meet.run();
            if (stale && redis.set("loading", "", FOR_A_WHILE) != null) {
                var _ = Race.meanwhile(load).thenRun(() -> redis.set("fresh", "", ex(600)));
            }
            return missed;
        };

        var waited = new AtomicInteger();
        results.heading("MySQL queries from %d readers".formatted(READERS));
        results.broken(
                "whoever misses, loads",
                shelf.queriesDuring(() -> Race.winners(READERS, everybodyLoads)),
                n -> n == READERS);
        redis.flushall();
        results.right(
                "one loads, under a lock",
                shelf.queriesDuring(() -> waited.set(Race.winners(READERS, oneLoads))),
                n -> n == 1);
        results.fact("readers who waited for it", waited);
        redis.del("loading");
        results.right(
                "logical expiry, refreshed in the background",
                shelf.queriesDuring(() -> {
                    waited.set(Race.winners(READERS, oldValueMeanwhile));
                    Race.until(() -> redis.exists("fresh") == 1);
                }),
                n -> n == 1);
        results.right("readers who waited for it", waited.get(), n -> n == 0);
    }
}
