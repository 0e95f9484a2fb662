package dev.stampede.labs;

import static io.lettuce.core.ScriptOutputType.BOOLEAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A round trip costs far more than a command, so batch. But Redis runs one command at a time, so keep each short. */
final class RoundTrips implements Lab {
    private static final int COMMANDS = 2000;
    private static final int LOOPS = 50_000_000;
    private static final String JOB =
            "redis.call('ECHO', 'job begins') for i = 1, tonumber(ARGV[1]) do end redis.call('ECHO', 'job ends')";

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        RedisServer server = servers.redis("slowlog-log-slower-than 0", "slowlog-max-len 100000");
        var redis = server.commands();
        var batching = server.connection();
        var later = batching.async();
        batching.setAutoFlushCommands(false);
        Supplier<List<RedisFuture<Long>>> increments =
                () -> Stream.generate(() -> later.incr("n")).limit(COMMANDS).toList();
        Consumer<RedisFuture<?>> sendUpTo = last -> {
            batching.flushCommands();
            last.toCompletableFuture().join();
        };

        results.heading("Times that Redis read from the network, for %d increments".formatted(COMMANDS));
        results.broken(
                "one by one",
                trips(server, () -> IntStream.range(0, COMMANDS).forEach(_ -> redis.incr("n"))),
                trips -> trips.reads() >= COMMANDS);
        results.right(
                "a pipeline",
                trips(server, () -> sendUpTo.accept(increments.get().getLast())),
                trips -> trips.reads() < COMMANDS / 2);
        results.right(
                "a pipelined transaction: nobody in between",
                trips(server, () -> {
                    var _ = later.multi();
                    var _ = increments.get();
                    sendUpTo.accept(later.exec());
                }),
                trips -> trips.reads() < COMMANDS / 2);
        String loop = "for i = 1, %d do redis.call('INCR', KEYS[1]) end".formatted(COMMANDS);
        results.right(
                "a script: it can also decide",
                trips(server, () -> redis.eval(loop, BOOLEAN, "n")),
                trips -> trips.reads() < 10);

        results.heading("Another client's commands that MONITOR shows during a long job");
        results.broken("one script", servedDuring(server, 1), n -> n == 0);
        results.fact("the worst in SLOWLOG, in ms", slowest(redis));
        results.right("fifty small ones", servedDuring(server, 50), n -> n >= 49);
        results.fact("the worst in SLOWLOG, in ms", slowest(redis));
    }

    private record Trips(long reads, long millis) {
        @Override
        public String toString() {
            return "%d, in %d ms".formatted(reads, millis);
        }
    }

    private static Trips trips(RedisServer server, Runnable work) {
        long before = server.count("total_reads_processed");
        long since = System.nanoTime();
        work.run();
        long millis = (System.nanoTime() - since) / 1_000_000;
        return new Trips(server.count("total_reads_processed") - before - 1, millis);
    }

    private static int servedDuring(RedisServer server, int steps) throws IOException {
        var other = server.connection().async();
        server.commands().slowlogReset();
        try (var monitor = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            monitor.getOutputStream()
                    .write("AUTH %s\r\nMONITOR\r\n".formatted(server.password()).getBytes(UTF_8));
            var lines = new BufferedReader(new InputStreamReader(monitor.getInputStream(), UTF_8));
            Race.waitUntil(() -> server.commands().clientList().contains("cmd=monitor"));
            var worker = server.connection().async();
            for (int step = 0; step < steps; step++) {
                var job = worker.eval(JOB, BOOLEAN, new String[0], Integer.toString(LOOPS / steps))
                        .toCompletableFuture();
                do {
                    other.get("stock").toCompletableFuture().join();
                } while (!job.isDone());
                other.get("stock").toCompletableFuture().join();
            }
            server.commands().echo("all done");
            String seen =
                    lines.lines().takeWhile(line -> !line.contains("all done")).collect(Collectors.joining("\n"));
            String duringTheJob = seen.substring(seen.indexOf("job begins"), seen.lastIndexOf("job ends"));
            return (int)
                    duringTheJob.lines().filter(line -> line.contains("stock")).count();
        }
    }

    /** The third field of an entry is its time in microseconds. */
    private static long slowest(RedisCommands<String, String> redis) {
        return redis.slowlogGet(-1).stream()
                        .mapToLong(entry -> (Long) ((List<?>) entry).get(2))
                        .max()
                        .orElseThrow()
                / 1000;
    }
}
