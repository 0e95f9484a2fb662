package dev.stampede.labs;

import dev.stampede.labs.support.CourseScripts;
import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Twenty buyers want five units at the same moment. */
final class Oversell implements Lab {
    private static final int BUYERS = 20;
    private static final int STOCK = 5;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        results.heading("Units sold in MySQL, of %d, to %d buyers".formatted(STOCK, BUYERS));
        JdbcClient sql = servers.mysql();
        sql.sql("CREATE TABLE stock (sale INT PRIMARY KEY, units INT NOT NULL)").update();
        sql.sql("INSERT INTO stock VALUES (1, :units), (2, :units)")
                .param("units", STOCK)
                .update();
        results.broken(
                "SELECT, then UPDATE",
                Race.winners(BUYERS, barrier -> {
                    int units = sql.sql("SELECT units FROM stock WHERE sale = 1")
                            .query(Integer.class)
                            .single();
                    barrier.run();
                    return units > 0
                            && sql.sql("UPDATE stock SET units = units - 1 WHERE sale = 1")
                                            .update()
                                    == 1;
                }),
                sold -> sold == BUYERS);
        String guarded = "UPDATE stock SET units = units - 1 WHERE sale = 2 AND units > 0";
        results.right(
                "UPDATE ... WHERE units > 0",
                Race.winners(BUYERS, _ -> sql.sql(guarded).update() == 1),
                sold -> sold == STOCK);

        results.heading("The same in Redis");
        RedisServer server = servers.redis();
        var redis = server.commands();
        Stream.of("read", "watch", "retry", "lua").forEach(key -> redis.incrby(key, STOCK));
        results.broken(
                "GET, then DECR",
                Race.winners(BUYERS, barrier -> {
                    boolean inStock = Integer.parseInt(redis.get("read")) > 0;
                    barrier.run();
                    if (inStock) {
                        redis.decr("read");
                    }
                    return inStock;
                }),
                sold -> sold == BUYERS);
        results.broken(
                "WATCH and MULTI, tried once",
                Race.winners(BUYERS, barrier -> watch(server.connect(), "watch", 1, barrier)),
                sold -> sold == 1);
        results.right(
                "WATCH and MULTI, tried until it is decided",
                Race.winners(BUYERS, barrier -> watch(server.connect(), "retry", BUYERS, barrier)),
                sold -> sold == STOCK);

        redis.hincrby("sale", "stock", STOCK);
        results.right(
                "HINCRBY, and look at the result",
                Race.winners(BUYERS, _ -> redis.hincrby("sale", "stock", -1) >= 0),
                sold -> sold == STOCK);
        results.fact("but its counter ends at", redis.hget("sale", "stock"));

        IntStream.rangeClosed(1, STOCK).forEach(serial -> redis.rpush("tokens", "#" + serial));
        results.right(
                "LPOP from a list of tokens",
                Race.winners(
                        BUYERS,
                        _ -> CourseScripts.take(
                                redis, CourseScripts.TAKE_FROM_LIST, "tokens", CourseScripts.newName())),
                sold -> sold == STOCK);
        results.right(
                "check and take in one Lua script",
                Race.winners(
                        BUYERS,
                        _ -> CourseScripts.take(
                                redis, CourseScripts.TAKE_FROM_COUNTER, "lua", CourseScripts.newName())),
                sold -> sold == STOCK);
    }

    private static boolean watch(RedisCommands<String, String> own, String key, int tries, Runnable barrier) {
        for (int i = 0; i < tries; i++) {
            own.watch(key);
            if (Integer.parseInt(own.get(key)) < 1) {
                return false;
            }
            barrier.run();
            own.multi();
            own.decr(key);
            if (!own.exec().wasDiscarded()) {
                return true;
            }
        }
        return false;
    }
}
