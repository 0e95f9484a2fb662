package dev.stampede.labs;

import static io.lettuce.core.SetArgs.Builder.px;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Redis makes room in two ways: it evicts keys when it is full, and it drops those whose time is up. */
final class Memory implements Lab {
    private static final int KEYS = 500;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        results.heading("The stock of a coming sale, once cache entries have filled 4 MB");
        results.broken("allkeys-lru", fill(servers, "allkeys-lru"), outcome -> outcome.startsWith("gone"));
        results.broken("allkeys-lfu", fill(servers, "allkeys-lfu"), outcome -> outcome.startsWith("gone"));
        results.right("noeviction", fill(servers, "noeviction"), outcome -> outcome.startsWith("kept"));

        results.heading("Keys still in memory, of %d that have expired".formatted(KEYS));
        var redis = servers.redis("enable-debug-command local").commands();
        periodicExpiry(redis, false);
        IntStream.range(0, KEYS).forEach(n -> redis.set("session:" + n, "x", px(50)));
        Race.waitUntil(() -> redis.get("session:" + (KEYS - 1)) == null);
        results.broken("lazy expiry alone; one of them was read", redis.dbsize(), n -> n == KEYS - 1);
        periodicExpiry(redis, true);
        Race.waitUntil(() -> redis.dbsize() == 0);
        results.right("with the periodic sweep", redis.dbsize(), n -> n == 0);

        results.heading("Holds left in a hash of two, when one is meant to expire");
        Stream.of("whole", "field").forEach(key -> redis.hset(key, Map.of("alice", "1", "bob", "1")));
        redis.pexpire("whole", 50);
        redis.hpexpire("field", 50, "alice");
        Race.waitUntil(() -> !redis.hexists("whole", "alice") && !redis.hexists("field", "alice"));
        results.broken("PEXPIRE", redis.hkeys("whole"), List::isEmpty);
        results.right("HPEXPIRE", redis.hkeys("field"), List.of("bob")::equals);
    }

    private static String fill(LabServers servers, String policy) throws IOException {
        var redis = servers.redis("maxmemory 4mb", "maxmemory-policy " + policy).commands();
        redis.set("stock", "100");
        for (int entries = 0; entries < 100_000; entries++) {
            String key = "page:" + entries;
            String outcome = RedisServer.attempt(() -> redis.set(key, "x".repeat(10_000)));
            if (!outcome.equals("ran")) {
                return "kept at %s; entry %d got %s".formatted(redis.get("stock"), entries, outcome);
            }
            redis.get(key);
            if (redis.exists("stock") == 0) { // EXISTS does not count as a use.
                return "gone after %d entries".formatted(entries);
            }
        }
        return "never full";
    }

    private static void periodicExpiry(RedisCommands<String, String> redis, boolean on) {
        var arguments =
                new CommandArgs<>(StringCodec.UTF8).add("SET-ACTIVE-EXPIRE").add(on ? 1 : 0);
        redis.dispatch(CommandType.DEBUG, new StatusOutput<>(StringCodec.UTF8), arguments);
    }
}
