package dev.stampede.labs;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;

/**
 * A seller takes a unit in Redis for each of ten buyers, and queues the order. It is killed at the sixth, just after it has
 * taken the unit, and another serves the rest. The sellers that use RocketMQ are in the module {@code lab-broker}.
 */
final class Broker implements Lab {
    private static final int BUYERS = 10;
    private static final int KILLED_AT = 6;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        String folder = System.getenv("LAB_BROKER");
        if (folder == null) {
            throw new IllegalStateException("Run it as ./stampede lab broker, or docker compose run --rm lab-broker");
        }
        var lab = new Setup(
                servers, folder + "/lab-broker.jar:" + folder + "/lib/*", servers.redis(), servers.freePort());
        lab.startRocketMq();

        results.heading("Units that were taken and never became an order, of " + BUYERS);
        results.broken("take the unit, then send", lab.unitsLost("plain", BUYERS - 1), lost -> lost == 1);
        results.right("a transactional message", lab.unitsLost("transactional", BUYERS), lost -> lost == 0);
        results.fact("times that the broker asked back", lab.redis().commands().get("transactional:checks"));
        results.right("take and XADD in one script", lab.unitsLost("stream", BUYERS), lost -> lost == 0);
    }

    private record Setup(LabServers servers, String classPath, RedisServer redis, int nameServerPort) {

        void startRocketMq() throws IOException {
            // The broker also listens two ports below its own.
            int fastPort = servers.freePort();
            int replicationPort = servers.freePort();
            var _ = servers.freePort();
            Process broker = java("dev.stampede.broker.RocketMq", nameServerPort, fastPort + 2, replicationPort);
            awaitLine(broker, "ready");
        }

        /** The last buyer's order comes last, unless the broker has yet to ask about a half message. */
        long unitsLost(String way, int ordersExpected) throws IOException, InterruptedException {
            var commands = redis.commands();
            commands.set(way + ":stock", Integer.toString(BUYERS));
            Process first = seller(way, 1, KILLED_AT);
            awaitLine(first, "paused");
            first.destroyForcibly().waitFor();

            Process second = seller(way, KILLED_AT + 1, 0);
            Race.waitUntil(() -> commands.sismember(way + ":orders", Integer.toString(BUYERS))
                    && commands.scard(way + ":orders") >= ordersExpected);
            second.destroyForcibly().waitFor();
            return BUYERS - Long.parseLong(commands.get(way + ":stock")) - commands.scard(way + ":orders");
        }

        private Process seller(String way, int firstBuyer, int pauseAt) throws IOException {
            String redisUrl = "redis://%s@127.0.0.1:%d".formatted(redis.password(), redis.port());
            return java(
                    "dev.stampede.broker.SellerMain",
                    way,
                    redisUrl,
                    "127.0.0.1:" + nameServerPort,
                    firstBuyer,
                    BUYERS,
                    pauseAt);
        }

        private Process java(String mainClass, Object... arguments) throws IOException {
            var options = Stream.of(
                    "--add-opens=java.base/java.nio=ALL-UNNAMED",
                    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                    "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                    "-cp",
                    classPath,
                    mainClass);
            return servers.java(Stream.concat(options, Stream.of(arguments).map(String::valueOf))
                    .toArray(String[]::new));
        }

        private void awaitLine(Process process, String line) throws IOException {
            if (process.inputReader().lines().noneMatch(line::equals)) {
                throw new IOException("A process ended early:\n"
                        + Files.readString(servers.folder().resolve("java.log")));
            }
        }
    }
}
