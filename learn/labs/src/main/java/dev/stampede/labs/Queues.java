package dev.stampede.labs;

import static java.util.Objects.requireNonNull;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import io.lettuce.core.Consumer;
import io.lettuce.core.XAutoClaimArgs;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.XReadArgs.StreamOffset;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** A worker takes three of ten orders and crashes before it has stored them. Another worker takes over. */
final class Queues implements Lab {
    private static final List<String> ORDERS =
            IntStream.rangeClosed(1, 10).mapToObj(n -> "order-" + n).toList();
    private static final int IN_PROGRESS = 3;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        RedisServer server = servers.redis();
        results.heading("Orders lost, of " + ORDERS.size());
        results.broken("a list, with BRPOP", ORDERS.size() - list(server).size(), lost -> lost == IN_PROGRESS);
        results.broken("pub/sub", ORDERS.size() - channel(server).size(), lost -> lost >= IN_PROGRESS);
        results.right(
                "a stream, acknowledged after storing",
                ORDERS.size() - stream(server).size(),
                lost -> lost == 0);

        results.heading("BRPOP takes from the first list that has anything");
        var redis = server.commands();
        redis.lpush("ordinary", "came first");
        redis.lpush("urgent", "came second");
        results.right(
                "BRPOP urgent ordinary", redis.brpop(1, "urgent", "ordinary").getValue(), "came second"::equals);
    }

    private static List<String> list(RedisServer server) {
        var redis = server.commands();
        ORDERS.forEach(order -> redis.lpush("list", order));
        try (var crashing = server.connection()) {
            IntStream.range(0, IN_PROGRESS).forEach(_ -> crashing.sync().brpop(1, "list"));
        }
        var stored = new ArrayList<String>();
        while (redis.llen("list") > 0) {
            stored.add(redis.brpop(1, "list").getValue());
        }
        return stored;
    }

    private static List<String> channel(RedisServer server) {
        var redis = server.commands();
        try (var crashing = server.subscriber()) {
            crashing.sync().subscribe("channel");
            ORDERS.subList(0, IN_PROGRESS).forEach(order -> redis.publish("channel", order));
        }
        // These come before the next worker has subscribed.
        ORDERS.subList(IN_PROGRESS, 2 * IN_PROGRESS).forEach(order -> redis.publish("channel", order));
        var stored = new CopyOnWriteArrayList<String>();
        var next = server.subscriber();
        next.addListener(new RedisPubSubAdapter<>() {
            @Override
            public void message(String channel, String order) {
                stored.add(order);
            }
        });
        next.sync().subscribe("channel");
        ORDERS.stream().skip(2 * IN_PROGRESS).forEach(order -> redis.publish("channel", order));
        Race.waitUntil(() -> stored.contains(ORDERS.getLast()));
        return stored;
    }

    @SuppressWarnings("unchecked") // Lettuce takes the streams as generic varargs.
    private static List<String> stream(RedisServer server) {
        var redis = server.commands();
        ORDERS.forEach(order -> redis.xadd("stream", "id", order));
        redis.xgroupCreate(StreamOffset.from("stream", "0"), "workers");
        var unread = StreamOffset.lastConsumed("stream");
        try (var crashing = server.connection()) {
            crashing.sync()
                    .xreadgroup(Consumer.from("workers", "crashing"), XReadArgs.Builder.count(IN_PROGRESS), unread);
        }
        var next = Consumer.from("workers", "next");
        var entries = new ArrayList<>(redis.xautoclaim("stream", XAutoClaimArgs.Builder.xautoclaim(next, 0, "0"))
                .getMessages());
        entries.addAll(redis.xreadgroup(next, unread));
        var stored = new ArrayList<String>();
        for (var entry : entries) {
            stored.add(requireNonNull(entry.getBody().get("id")));
            redis.xack("stream", "workers", entry.getId());
        }
        return stored;
    }
}
