package dev.stampede.labs;

import dev.stampede.labs.support.CourseScripts;
import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.Results;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One buyer, who may have one unit, clicks ten times at once. */
final class Duplicates implements Lab {
    private static final int CLICKS = 10;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        var redis = servers.redis().commands();
        results.heading("Orders from %d clicks".formatted(CLICKS));
        results.broken(
                "SISMEMBER, then SADD",
                Race.winners(CLICKS, barrier -> {
                    boolean first = !redis.sismember("bought", "alice");
                    barrier.run();
                    redis.sadd("bought", "alice");
                    return first;
                }),
                orders -> orders == CLICKS);
        BooleanSupplier isFirstClick = () -> redis.hincrby("clicks", "alice", 1) == 1;
        results.right(
                "HINCRBY, and only 1 goes on",
                Race.winners(CLICKS, _ -> isFirstClick.getAsBoolean()),
                orders -> orders == 1);

        BooleanSupplier takeUnit = () -> redis.rpop("tokens") != null;
        BooleanSupplier stockFirst = () -> takeUnit.getAsBoolean() && isFirstClick.getAsBoolean();
        BooleanSupplier buyerFirst = () -> isFirstClick.getAsBoolean() && takeUnit.getAsBoolean();
        results.heading("Units that left the stock without an order");
        results.broken(
                "take the unit, then check the buyer", unitsLost(redis, stockFirst), units -> units == CLICKS - 1);
        results.right("check the buyer, then take the unit", unitsLost(redis, buyerFirst), units -> units == 0);

        results.heading("Orders of a buyer who hears \"sold out\", and tries again after a restock");
        redis.flushall();
        int orders = Race.winners(1, _ -> buyerFirst.getAsBoolean());
        redis.rpush("tokens", "unit");
        results.broken(
                "check the buyer, then take the unit",
                orders + Race.winners(1, _ -> buyerFirst.getAsBoolean()),
                n -> n == 0);

        Predicate<Runnable> script = _ -> CourseScripts.take(redis, CourseScripts.TAKE_FROM_COUNTER, "stock", "alice");
        redis.set("stock", "0");
        orders = Race.winners(CLICKS, script);
        redis.incrby("stock", CLICKS);
        results.right("a script checks both before it writes", orders + Race.winners(CLICKS, script), n -> n == 1);
    }

    private static long unitsLost(RedisCommands<String, String> redis, BooleanSupplier click) {
        redis.flushall();
        IntStream.range(0, CLICKS).forEach(_ -> redis.rpush("tokens", "unit"));
        int orders = Race.winners(CLICKS, _ -> click.getAsBoolean());
        return CLICKS - orders - redis.llen("tokens");
    }
}
