package dev.stampede.labs;

import static io.lettuce.core.ScriptOutputType.INTEGER;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import java.io.IOException;
import java.util.stream.IntStream;

/** More than one Redis, and a network that breaks. */
final class Failover implements Lab {
    private static final int WRITES = 100;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        RedisServer master = servers.redis("repl-backlog-size 64kb");
        RedisServer replica = servers.replicaOf(master);
        master.commands().set("stock", "1");
        Race.waitUntil(() -> replica.commands().exists("stock") == 1);
        master.isolate();
        master.commands().decr("stock");
        results.heading("The stock that is read after the last unit is sold, while replication lags");
        results.broken("from the replica", replica.commands().get("stock"), "1"::equals);
        results.right("from the master", master.commands().get("stock"), "0"::equals);

        results.heading("Full copies that a replica needs to catch up");
        results.right("it missed less than the backlog holds", fullCopies(master, replica, 10), n -> n == 0);
        results.broken("it missed more", fullCopies(master, replica, 10_000), n -> n == 1);

        results.heading("Confirmed writes lost, of %d sent to a master that Sentinel has replaced".formatted(WRITES));
        results.broken("split brain", splitBrain(servers, servers.redis(), results), n -> n == WRITES);
        results.right(
                "min-replicas-to-write 1",
                splitBrain(servers, servers.redis("min-replicas-to-write 1"), results),
                n -> n == 0);

        results.heading("A script on two keys in a cluster");
        RedisServer node = servers.redis("cluster-enabled yes", "cluster-port " + servers.freePort());
        node.commands().clusterAddSlots(IntStream.range(0, 16_384).toArray());
        Race.waitUntil(() -> node.commands().clusterInfo().contains("cluster_state:ok"));
        results.broken(
                "stock:7 and buyers:7", script(node, "stock:7", "buyers:7"), reply -> reply.endsWith("CROSSSLOT"));
        results.right(
                "stock:{7} and buyers:{7}", script(node, "stock:{7}", "buyers:{7}"), reply -> reply.endsWith("ran"));
    }

    private static long fullCopies(RedisServer master, RedisServer replica, int bytesPerWrite) {
        long before = master.count("sync_full");
        master.isolate();
        IntStream.range(0, WRITES)
                .forEach(n -> master.commands().set(bytesPerWrite + ":" + n, "x".repeat(bytesPerWrite)));
        master.rejoin();
        Race.waitUntil(
                () -> replica.commands().dbsize().equals(master.commands().dbsize()));
        return master.count("sync_full") - before;
    }

    /** When the old master is back it becomes a replica, so whatever the new one lacks is gone. */
    private static long splitBrain(LabServers servers, RedisServer master, Results results) throws IOException {
        RedisServer replica = servers.replicaOf(master);
        RedisServer sentinel = servers.sentinelOf(master);
        Race.waitUntil(() -> sentinel.info("master0").contains("slaves=1")
                && replica.commands().clientList().contains("name=sentinel"));
        long since = System.nanoTime();
        master.isolate();
        Race.waitUntil(() -> sentinel.info("master0").contains(":" + replica.port() + ","));
        results.fact("ms until Sentinel had promoted the replica", (System.nanoTime() - since) / 1_000_000);
        long confirmed = IntStream.range(0, WRITES)
                .filter(n -> RedisServer.attempt(() -> master.commands().set("order:" + n, "paid"))
                        .equals("ran"))
                .count();
        // A promotion ends the connections that the replica had.
        return confirmed - replica.connect().dbsize();
    }

    private static String script(RedisServer node, String first, String second) {
        var redis = node.commands();
        String outcome = RedisServer.attempt(() ->
                redis.eval("return redis.call('INCR', KEYS[1]) + redis.call('INCR', KEYS[2])", INTEGER, first, second));
        return "slots %d and %d: %s".formatted(redis.clusterKeyslot(first), redis.clusterKeyslot(second), outcome);
    }
}
