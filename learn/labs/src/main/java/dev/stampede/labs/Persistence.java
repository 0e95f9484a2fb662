package dev.stampede.labs;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Redis confirms 500 writes, is killed, and starts again. */
final class Persistence implements Lab {
    private static final int WRITES = 500;
    private static final int BEFORE_THE_SNAPSHOT = 300;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        results.heading(
                "Writes lost, of %d, with a snapshot or rewrite after %d".formatted(WRITES, BEFORE_THE_SNAPSHOT));
        results.broken(
                "RDB",
                lost(servers.redis(), server -> server.commands().save()),
                n -> n == WRITES - BEFORE_THE_SNAPSHOT);
        RedisServer aof = servers.redis("appendonly yes", "appendfsync always", "aof-use-rdb-preamble no");
        results.right("AOF", lost(aof, Persistence::rewrite), n -> n == 0);
        RedisServer both = servers.redis("appendonly yes", "appendfsync always", "aof-use-rdb-preamble yes");
        results.right("both: an AOF that starts with an RDB", lost(both, Persistence::rewrite), n -> n == 0);

        results.heading("Bytes in the AOF of one counter, raised %d times".formatted(WRITES));
        RedisServer counter = servers.redis("appendonly yes", "appendfsync always");
        IntStream.range(0, WRITES).forEach(_ -> counter.commands().incr("views"));
        long grown = counter.count("aof_current_size");
        results.broken("as it grew", grown, bytes -> bytes > 20L * WRITES);
        rewrite(counter);
        results.right("after BGREWRITEAOF", counter.count("aof_current_size"), bytes -> bytes < grown / 10);

        results.heading("Keys on the replica, of %d, after its master is killed and restarts".formatted(WRITES));
        results.broken("the master saves nothing", onReplica(servers, servers.redis()), n -> n == 0);
        RedisServer durable = servers.redis("appendonly yes", "appendfsync always");
        results.right("the master has an AOF", onReplica(servers, durable), n -> n == WRITES);
    }

    private static long lost(RedisServer server, Consumer<RedisServer> snapshot) throws IOException {
        write(server, 0, BEFORE_THE_SNAPSHOT);
        snapshot.accept(server);
        write(server, BEFORE_THE_SNAPSHOT, WRITES);
        server.kill();
        server.start();
        return WRITES - server.commands().dbsize();
    }

    private static long onReplica(LabServers servers, RedisServer master) throws IOException {
        RedisServer replica = servers.replicaOf(master);
        write(master, 0, WRITES);
        Race.waitUntil(() -> replica.commands().dbsize() == WRITES);
        master.kill();
        Race.waitUntil(() -> replica.info("master_link_status").equals("down"));
        master.start();
        Race.waitUntil(() -> replica.info("master_link_status").equals("up"));
        return replica.commands().dbsize();
    }

    private static void write(RedisServer server, int from, int to) {
        IntStream.range(from, to).forEach(n -> server.commands().set("order:" + n, "paid"));
    }

    private static void rewrite(RedisServer server) {
        server.commands().bgrewriteaof();
        Race.waitUntil(() -> server.count("aof_rewrite_in_progress") + server.count("aof_rewrite_scheduled") == 0);
    }
}
