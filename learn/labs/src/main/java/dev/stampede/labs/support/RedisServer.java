package dev.stampede.labs.support;

import static java.util.Objects.requireNonNull;

import io.lettuce.core.KillArgs;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** One redis-server process on the loopback address. */
public final class RedisServer {
    private final RedisClient client;
    private final ProcessBuilder command;
    private final RedisURI address;
    private final String password;
    private final List<RedissonClient> redissons = new CopyOnWriteArrayList<>();
    private volatile @Nullable Process process;
    private @Nullable RedisCommands<String, String> commands;

    RedisServer(RedisClient client, Path folder, int port, String password, List<String> flags, List<String> settings)
            throws IOException {
        this.client = client;
        this.password = password;
        address = RedisURI.Builder.redis("127.0.0.1", port)
                .withPassword(password.toCharArray())
                .build();
        var lines = new ArrayList<>(List.of("bind 127.0.0.1", "port " + port, "requirepass " + password));
        if (flags.isEmpty()) {
            lines.addAll(List.of("masterauth " + password, "save \"\"", "repl-diskless-sync-delay 0"));
        }
        lines.addAll(settings);
        Files.write(folder.resolve("redis.conf"), lines);
        command = new ProcessBuilder("redis-server", "redis.conf")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        command.command().addAll(flags);
    }

    /** Starts it, or restarts it on the same port and files. */
    public void start() throws IOException {
        process = command.start();
        Race.waitUntil(() -> {
            commands = connect();
            return commands.ping().equals("PONG");
        });
    }

    /** As {@code kill -9} does. */
    public void kill() {
        redissons.forEach(redisson -> redisson.shutdown(0, 1, TimeUnit.SECONDS));
        redissons.clear();
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    /** "ran", or the code of the error that Redis refused it with. */
    public static String attempt(Runnable command) {
        try {
            command.run();
            return "ran";
        } catch (RedisCommandExecutionException refusal) {
            return String.valueOf(refusal.getMessage()).replaceFirst("(?s) .*", "");
        }
    }

    public int port() {
        return address.getPort();
    }

    public String password() {
        return password;
    }

    /** A connection that threads may share. */
    public RedisCommands<String, String> commands() {
        return requireNonNull(commands);
    }

    /** A connection of the caller's own, for transactions and blocking reads. */
    public RedisCommands<String, String> connect() {
        return connection().sync();
    }

    public StatefulRedisConnection<String, String> connection() {
        return client.connect(address);
    }

    public StatefulRedisPubSubConnection<String, String> subscriber() {
        return client.connectPubSub(address);
    }

    /** Its watchdog keeps a lock alive for three seconds at a time. */
    public RedissonClient redisson() {
        var config = new Config().setPassword(password).setLockWatchdogTimeout(3000);
        config.useSingleServer().setAddress("redis://127.0.0.1:" + port()).setConnectionMinimumIdleSize(1);
        redissons.add(Redisson.create(config));
        return redissons.getLast();
    }

    /** A field of {@code INFO}, or "". */
    public String info(String field) {
        return commands()
                .info()
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .map(line -> line.substring(field.length() + 1))
                .findFirst()
                .orElse("");
    }

    public long count(String field) {
        return Long.parseLong(info(field));
    }

    /** Cuts it off from its replicas and sentinels, as a broken network would. Only {@link #commands} still gets through. */
    public void isolate() {
        commands().configSet("requirepass", UUID.randomUUID().toString());
        Stream.of(KillArgs.Builder.typeNormal(), KillArgs.Builder.typeSlave(), KillArgs.Builder.typePubsub())
                .forEach(commands()::clientKill);
    }

    public void rejoin() {
        commands().configSet("requirepass", password);
    }
}
