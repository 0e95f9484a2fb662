package dev.stampede.labs;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Results;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Fifty buyers pay. The provider, here a table, loses every fifth callback. */
final class LostCallback implements Lab {
    private static final int ORDERS = 50;
    private static final long LEASE = 30;

    /** Pushes what is due into the future instead of removing it, so a poller that dies loses nothing. */
    private static final String LEASE_DUE = """
            local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE')
            for _, order in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], order) end
            return due""";

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        var redis = servers.redis().commands();
        results.heading("Buyers who paid and have no paid order, of " + ORDERS);
        results.broken(
                "callbacks alone", paidWithoutOrder(everybodyPays(servers, redis)), buyers -> buyers == ORDERS / 5);

        JdbcClient sql = everybodyPays(servers, redis);
        redis.zpopmin("due", ORDERS); // The poller dies after it has popped these.
        poll(sql, redis, LEASE);
        results.broken(
                "polling: entries popped, and the poller dies", paidWithoutOrder(sql), buyers -> buyers == ORDERS / 5);

        sql = everybodyPays(servers, redis);
        var _ = lease(redis, 0); // This poller dies after it has leased them.
        poll(sql, redis, LEASE);
        results.right("polling: entries leased, and the poller dies", paidWithoutOrder(sql), buyers -> buyers == 0);

        results.heading("Parcels sent, now that both the callback and the poll report a payment");
        results.right(
                "UPDATE ... WHERE NOT paid",
                sql.sql("SELECT SUM(parcels) FROM orders").query(Integer.class).single(),
                parcels -> parcels == ORDERS);
    }

    private static JdbcClient everybodyPays(LabServers servers, RedisCommands<String, String> redis) throws Exception {
        JdbcClient sql = servers.mysql();
        sql.sql("CREATE TABLE orders (id INT PRIMARY KEY, paid BOOL DEFAULT FALSE, parcels INT DEFAULT 0)")
                .update();
        sql.sql("CREATE TABLE provider (id INT PRIMARY KEY)").update();
        for (int id = 1; id <= ORDERS; id++) {
            sql.sql("INSERT INTO orders (id) VALUES (?)").param(id).update();
            redis.zadd("due", 0, Integer.toString(id));
            sql.sql("INSERT INTO provider VALUES (?)").param(id).update();
            if (id % 5 != 0) {
                markPaid(sql, Integer.toString(id));
            }
        }
        return sql;
    }

    private static void poll(JdbcClient sql, RedisCommands<String, String> redis, long now) {
        for (String id : lease(redis, now)) {
            if (sql.sql("SELECT COUNT(*) FROM provider WHERE id = ?")
                    .param(id)
                    .query(Boolean.class)
                    .single()) {
                markPaid(sql, id);
                redis.zrem("due", id);
            }
        }
    }

    private static List<String> lease(RedisCommands<String, String> redis, long now) {
        return redis.eval(
                LEASE_DUE,
                ScriptOutputType.MULTI,
                new String[] {"due"},
                Long.toString(now),
                Long.toString(now + LEASE));
    }

    private static void markPaid(JdbcClient sql, String id) {
        sql.sql("UPDATE orders SET paid = TRUE, parcels = parcels + 1 WHERE id = ? AND NOT paid")
                .param(id)
                .update();
    }

    private static int paidWithoutOrder(JdbcClient sql) {
        return sql.sql("SELECT COUNT(*) FROM provider JOIN orders USING (id) WHERE NOT paid")
                .query(Integer.class)
                .single();
    }
}
