package dev.stampede.labs;

import static io.lettuce.core.ScriptOutputType.BOOLEAN;
import static io.lettuce.core.SetArgs.Builder.nx;

import dev.stampede.labs.support.CourseScripts;
import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import io.lettuce.core.SetArgs;
import java.util.List;
import org.redisson.api.RLock;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A Redis lock, improved step by step, and the failure that only a fencing token prevents. */
final class Locks implements Lab {
    private static final long SHORT = 100;
    private static final long LONG = 60_000;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        RedisServer server = servers.redis();
        var redis = server.commands();
        results.heading("Stock after 10, one sold, and 5 added");
        results.broken("GET and SET", restock(server, false), "15"::equals);
        results.right("the same under a lock", restock(server, true), "14"::equals);

        results.heading("Milliseconds until the lock of a dead holder is free; -1 is never");
        redis.set("no-expiry", "alice", nx());
        results.broken("SETNX", redis.pttl("no-expiry"), millis -> millis == -1);
        take(server, "expiry", "alice", LONG);
        results.right("SET NX PX", redis.pttl("expiry"), millis -> millis > 0);

        results.heading("Holders, after one whose lock has expired releases it");
        results.broken("DEL", afterLateRelease(server, "del", () -> redis.del("del")), n -> n == 2);
        Runnable checked = () -> redis.eval(CourseScripts.UNLOCK, BOOLEAN, new String[] {"check"}, "alice");
        results.right("check the owner and delete, in Lua", afterLateRelease(server, "check", checked), n -> n == 1);

        results.heading("Times that one thread gets the lock, of 2");
        results.broken(
                "SET NX",
                count(take(server, "twice", "alice", LONG), take(server, "twice", "alice", LONG)),
                n -> n == 1);
        RLock watched = server.redisson().getLock("watched");
        boolean watching = watched.tryLock();
        results.right("Redisson counts re-entries", count(watching, watched.tryLock()), n -> n == 2);

        results.heading("Holders, when the work outlasts a lease of 3 s");
        boolean first = take(server, "lease", "alice", 3000);
        awaitExpiry(server, "lease");
        results.broken("a fixed lease", count(first, take(server, "lease", "bob", LONG)), n -> n == 2);
        results.right(
                "Redisson's watchdog renews it",
                count(watching, server.redisson().getLock("watched").tryLock()),
                n -> n == 1);

        failover(servers, results);
    }

    private static void failover(LabServers servers, Results results) throws Exception {
        results.heading("Holders, after a server is lost");
        RedisServer master = servers.redis();
        RedisServer replica = servers.replicaOf(master);
        master.isolate();
        boolean first = take(master, "lock", "alice", LONG);
        master.kill();
        replica.commands().replicaofNoOne();
        results.broken(
                "the replica never heard of the lock", count(first, take(replica, "lock", "bob", LONG)), n -> n == 2);

        var three = List.of(servers.redis(), servers.redis(), servers.redis());
        first = redLock(three, "lock", "alice", LONG);
        three.getFirst().kill();
        three.getFirst().start();
        results.right(
                "RedLock: two of three servers must agree",
                count(first, redLock(three, "lock", "bob", LONG)),
                n -> n == 1);

        results.heading("Writes that MySQL takes from a holder who was paused past the lease, and replaced");
        JdbcClient sql = servers.mysql();
        sql.sql("CREATE TABLE sale AS SELECT 0 AS fence, 0 AS stock").update();
        first = redLock(three, "pause", "alice", SHORT);
        long alicesFence = replica.commands().incr("fence");
        three.forEach(server -> awaitExpiry(server, "pause"));
        if (first && redLock(three, "pause", "bob", LONG)) {
            sql.sql("UPDATE sale SET stock = 2, fence = ?")
                    .param(replica.commands().incr("fence"))
                    .update();
        }
        results.broken("RedLock alone", sql.sql("UPDATE sale SET stock = 1").update(), n -> n == 1);
        results.right(
                "fencing: WHERE fence <= hers",
                sql.sql("UPDATE sale SET stock = 1 WHERE fence <= ?")
                        .param(alicesFence)
                        .update(),
                n -> n == 0);
    }

    /** The buyer comes just after the restock has read the stock. */
    private static String restock(RedisServer server, boolean locking) {
        var redis = server.commands();
        redis.set("stock", "10");
        boolean locked = locking && take(server, "stock-lock", "admin", LONG);
        int read = Integer.parseInt(redis.get("stock"));
        var buyer = Race.inBackground(() -> {
            Race.waitUntil(() -> !locking || take(server, "stock-lock", "buyer", LONG));
            redis.decr("stock");
        });
        if (!locked) {
            buyer.join();
        }
        redis.set("stock", Integer.toString(read + 5));
        redis.del("stock-lock");
        buyer.join();
        return redis.get("stock");
    }

    private static int afterLateRelease(RedisServer server, String key, Runnable alicesRelease) {
        take(server, key, "alice", SHORT);
        awaitExpiry(server, key);
        boolean second = take(server, key, "bob", LONG);
        alicesRelease.run();
        return count(second, take(server, key, "third", LONG));
    }

    private static boolean redLock(List<RedisServer> servers, String key, String owner, long millis) {
        return servers.stream()
                        .filter(server -> take(server, key, owner, millis))
                        .count()
                > servers.size() / 2;
    }

    private static boolean take(RedisServer server, String key, String owner, long millis) {
        return server.commands().set(key, owner, SetArgs.Builder.nx().px(millis)) != null;
    }

    private static void awaitExpiry(RedisServer server, String key) {
        Race.waitUntil(() -> server.commands().exists(key) == 0);
    }

    private static int count(boolean one, boolean another) {
        return (one ? 1 : 0) + (another ? 1 : 0);
    }
}
