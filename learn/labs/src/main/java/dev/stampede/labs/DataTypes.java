package dev.stampede.labs;

import static io.lettuce.core.ScriptOutputType.BOOLEAN;
import static java.util.Objects.requireNonNullElse;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.Results;
import io.lettuce.core.SortArgs;
import io.lettuce.core.ZRange;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntConsumer;

/** The shop's jobs, each on the type that suits it, and how Redis stores a value as it grows. */
final class DataTypes implements Lab {
    @Override
    public void run(LabServers servers, Results results) throws Exception {
        var redis = servers.redis().commands();
        results.heading("Lines in a cart, after two devices add one each");
        Race.winners(2, barrier -> {
            String cart = requireNonNullElse(redis.get("cart-text"), "");
            barrier.run();
            return redis.set("cart-text", cart + UUID.randomUUID() + "\n").equals("OK");
        });
        results.broken(
                "string: read the cart, add, write it back",
                redis.get("cart-text").lines().count(),
                lines -> lines == 1);
        Race.winners(2, _ -> redis.hset("cart", UUID.randomUUID().toString(), "1"));
        results.right("hash: a field for each line", redis.hlen("cart"), lines -> lines == 2);

        results.heading("Counting: alice looks twice, and bob once");
        for (String visitor : List.of("alice", "alice", "bob")) {
            redis.incr("views");
            redis.rpush("visits", visitor);
            redis.sadd("visitors", visitor);
        }
        results.right("views in a string", redis.get("views"), "3"::equals);
        results.broken("visitors in a list", redis.llen("visits"), n -> n == 3);
        results.right("visitors in a set", redis.scard("visitors"), n -> n == 2);

        results.heading("Serial numbers for two buyers");
        redis.rpush("serials", "1", "2", "3");
        results.right("list: LPOP", redis.lpop("serials", 2), List.of("1", "2")::equals);

        results.heading("The two best sellers");
        Map.of("tea", 30, "lamp", 10, "watch", 20).forEach((product, sold) -> {
            redis.sadd("products", product);
            redis.incrby("sold:" + product, sold);
            redis.zadd("ranking", sold, product);
        });
        var best = List.of("tea", "watch");
        results.right(
                "SORT ... BY sold:*, which sorts all each time",
                redis.sort("products", SortArgs.Builder.by("sold:*").desc().limit(0, 2)),
                best::equals);
        results.right(
                "sorted set, which is kept in order",
                redis.zrange("ranking", ZRange.byIndex(0, 1).rev()),
                best::equals);

        results.heading("Bytes to note 50,000 active buyers");
        redis.eval(
                "for id = 1, 50000 do redis.call('SADD', KEYS[1], id) redis.call('SETBIT', KEYS[2], id, 1) end",
                BOOLEAN,
                "active-set",
                "active-bits");
        results.broken("set", redis.memoryUsage("active-set"), bytes -> bytes > 500_000);
        results.right("bitmap", redis.memoryUsage("active-bits"), bytes -> bytes < 20_000);

        results.heading("Encodings and bytes at 1, 100 and 2,000 items");
        results.fact("string", growth(redis, n -> redis.append("growing", "" + n)));
        results.fact("list", growth(redis, n -> redis.rpush("growing", "item-" + n)));
        results.fact("set of numbers", growth(redis, n -> redis.sadd("growing", "" + n)));
        results.fact("hash", growth(redis, n -> redis.hset("growing", "item-" + n, "1")));
        results.fact("sorted set", growth(redis, n -> redis.zadd("growing", n, "item-" + n)));
    }

    private static String growth(RedisCommands<String, String> redis, IntConsumer add) {
        redis.del("growing");
        var stages = new ArrayList<String>();
        for (int n = 1; n <= 2000; n++) {
            add.accept(n);
            if (n == 1 || n == 100 || n == 2000) {
                stages.add(redis.objectEncoding("growing") + " " + redis.memoryUsage("growing"));
            }
        }
        return String.join(", ", stages);
    }
}
