package dev.stampede.cli.demo;

import dev.stampede.cli.targets.Sale;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ShutdownArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The faults of Redis, as its user "crowd". Each method returns once its fault has healed. */
final class DemoRedisFaults implements AutoCloseable {

    private static final Duration FREEZE = Duration.ofSeconds(8);

    private final RedisClient client = RedisClient.create();
    private final ShopParts parts;
    private final String saleKey;

    DemoRedisFaults(ShopParts parts, String saleId) {
        this.parts = parts;
        this.saleKey = Sale.redisKey(saleId);
        // Or it would send SHUTDOWN again to the Redis that has just come back.
        client.setOptions(ClientOptions.builder().autoReconnect(false).build());
    }

    void freeze() {
        run(masterOfSale(), redis -> redis.clientPause(FREEZE.toMillis()));
        Waiting.pause(FREEZE.toMillis());
    }

    /** Compose or the launcher's supervisor starts it again. */
    void restart() {
        InetSocketAddress master = masterOfSale();
        String runId = runIdOf(master);
        // It sends no reply, so only a new run id shows that it has obeyed.
        var _ = holds(master, redis -> {
            redis.shutdown(ShutdownArgs.Builder.now());
            return true;
        });
        Waiting.until(
                "Redis to come back",
                () -> !holds(master, _ -> runIdOf(master).equals(runId))
                        && findMasterOfSale().isPresent());
    }

    void wipe() {
        List<InetSocketAddress> masters = masters().toList();
        Failure.when(masters.isEmpty(), "no master of Redis answers");
        masters.forEach(master -> run(master, RedisCommands::flushall));
    }

    InetSocketAddress masterOfSale() {
        Waiting.until(
                "a master of Redis that has the sale", () -> findMasterOfSale().isPresent());
        return findMasterOfSale().orElseThrow();
    }

    @Override
    public void close() {
        client.shutdown();
    }

    private Optional<InetSocketAddress> findMasterOfSale() {
        return masters()
                .filter(node -> holds(node, redis -> redis.exists(saleKey) == 1))
                .findFirst();
    }

    private Stream<InetSocketAddress> masters() {
        return parts.instancesOf("redis").stream()
                .filter(node -> holds(node, redis -> redis.role().getFirst().equals("master")));
    }

    private String runIdOf(InetSocketAddress node) {
        return run(node, redis -> redis.info("server"))
                .lines()
                .filter(line -> line.startsWith("run_id:"))
                .findFirst()
                .orElseThrow();
    }

    /** False also for a node that is down or loading, or that sends the caller to another node of its cluster. */
    private boolean holds(InetSocketAddress node, Function<RedisCommands<String, String>, Boolean> question) {
        try {
            return run(node, question);
        } catch (RedisException noAnswer) {
            return false;
        }
    }

    private <T> T run(InetSocketAddress node, Function<RedisCommands<String, String>, T> command) {
        var address = RedisURI.Builder.redis(node.getAddress().getHostAddress(), node.getPort())
                .withAuthentication("crowd", parts.secret("redis-password"))
                .withTimeout(Duration.ofSeconds(10))
                .build();
        try (var connection = client.connect(address)) {
            return command.apply(connection.sync());
        }
    }
}
