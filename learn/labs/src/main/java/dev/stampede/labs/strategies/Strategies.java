package dev.stampede.labs.strategies;

import static java.util.stream.Collectors.joining;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** The same crowd against each way to take stock. Both servers sync every write to disk. */
public final class Strategies implements Lab {
    private static final Crowd WARM_UP = new Crowd(600, 400);
    private static final Crowd CROWD = new Crowd(3000, 2000);

    private record Entry(String name, Strategy strategy, Results.Kind kind, Predicate<Crowd.Outcome> expected) {}

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        JdbcClient sql = servers.mysql();
        sql.sql("CREATE TABLE stock (id INT PRIMARY KEY, units INT NOT NULL, version INT NOT NULL)")
                .update();
        sql.sql("CREATE TABLE units (id INT PRIMARY KEY)").update();
        RedisServer redis = servers.redis("appendonly yes", "appendfsync always");

        results.heading(
                "%d buyers, %d at a time, want %d units".formatted(CROWD.buyers(), Crowd.AT_A_TIME, CROWD.stock()));
        results.fact(
                "", "%5s %6s %8s %6s %8s %7s".formatted("sold", "taken", "oversold", "unsold", "buyers/s", "p99 ms"));
        var outcomes = new ArrayList<Crowd.Outcome>();
        for (Entry entry : entries(sql, servers.transactions(), redis)) {
            restock(sql, redis, WARM_UP.stock());
            var _ = WARM_UP.sendAgainst(entry.name(), entry.strategy(), () -> 0);
            restock(sql, redis, CROWD.stock());
            Crowd.Outcome outcome = CROWD.sendAgainst(entry.name(), entry.strategy(), () -> unitsTaken(sql, redis));
            outcomes.add(outcome);
            String row = "%5d %6d %8d %6d %8d %7.1f"
                    .formatted(
                            outcome.sold(),
                            outcome.taken(),
                            outcome.oversold(),
                            outcome.unsold(),
                            outcome.perSecond(),
                            outcome.p99Millis());
            results.add(new Results.Row(
                    entry.kind(), entry.name(), row, entry.expected().test(outcome)));
        }
        Path page = Files.writeString(
                Path.of(System.getProperty("lab.output", ""), "strategies.html"), ChartPage.of(CROWD, outcomes));
        results.fact("The same as charts", page);
    }

    private static List<Entry> entries(JdbcClient sql, TransactionTemplate transaction, RedisServer redis) {
        return List.of(
                oversells("no guard", new NoGuard(sql)),
                oversells("synchronized, on two instances", new SynchronizedOnTwoInstances(sql)),
                exact("SELECT ... FOR UPDATE", new SelectForUpdate(sql, transaction)),
                // How many give up depends on the machine.
                new Entry(
                        "a version column, three tries",
                        new VersionColumn(sql),
                        Results.Kind.FACT,
                        outcome -> outcome.oversold() == 0 && outcome.taken() == outcome.sold()),
                exact("a guarded UPDATE", new GuardedUpdate(sql)),
                exact("SKIP LOCKED units", new SkipLocked(sql, transaction)),
                exact("a Redisson lock", new RedissonLock(redis.redisson(), redis.commands())),
                exact("Lua", new LuaScript(redis.commands())),
                exact("Lua, in batches", new LuaInBatches(redis.commands())));
    }

    private static Entry oversells(String name, Strategy strategy) {
        return new Entry(name, strategy, Results.Kind.BROKEN, outcome -> outcome.oversold() > 0);
    }

    private static Entry exact(String name, Strategy strategy) {
        return new Entry(name, strategy, Results.Kind.RIGHT, Strategies::isExact);
    }

    /** What buyers were told is not enough: a way that touches no stock can tell just the right number of them "yes". */
    static boolean isExact(Crowd.Outcome outcome) {
        return outcome.sold() == CROWD.stock() && outcome.taken() == CROWD.stock();
    }

    /** Each way keeps its stock in one of three places, and leaves the other two full. */
    private static int unitsTaken(JdbcClient sql, RedisServer redis) {
        int inMysql = sql.sql("SELECT units + (SELECT COUNT(*) FROM units) FROM stock")
                .query(Integer.class)
                .single();
        return 3 * CROWD.stock() - inMysql - Integer.parseInt(redis.commands().get("stock"));
    }

    private static void restock(JdbcClient sql, RedisServer redis, int units) {
        sql.sql("REPLACE INTO stock VALUES (1, ?, 0)").param(units).update();
        sql.sql("TRUNCATE units").update();
        sql.sql(IntStream.rangeClosed(1, units)
                        .mapToObj(id -> "(" + id + ")")
                        .collect(joining(",", "INSERT INTO units VALUES ", "")))
                .update();
        redis.commands().set("stock", Integer.toString(units));
    }
}
