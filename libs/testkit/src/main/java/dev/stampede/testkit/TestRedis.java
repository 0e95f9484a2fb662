package dev.stampede.testkit;

import static java.util.Objects.requireNonNull;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Redis with the shop's own settings and accounts. The tests of a module share one. */
public final class TestRedis {

    private static final Path SETTINGS = Repository.ROOT.resolve("infra/redis/redis.conf");
    private static final Path ACCOUNTS = Workspace.SECRETS.resolve("redis/users.acl");

    public static final TestRedis SHARED = new TestRedis();

    private final int port = Workspace.freePort();
    private final String password = Workspace.secret("redis/password");
    private final RedisClient client = RedisClient.create(RedisURI.Builder.redis("127.0.0.1", port)
            .withPassword(password.toCharArray())
            .build());
    private final Server server = Workspace.DOCKER ? container() : program();
    private @Nullable StatefulRedisConnection<String, String> connection;

    private TestRedis() {
        start();
    }

    public int port() {
        return port;
    }

    public String password() {
        return password;
    }

    public RedisCommands<String, String> commands() {
        return requireNonNull(connection).sync();
    }

    /** Does nothing if it is running. */
    public void start() {
        if (connection == null) {
            server.start();
            server.awaitReady(() -> {
                try (var probe = client.connect()) {
                    return probe.sync().dbsize() >= 0; // Refused until the data is loaded.
                }
            });
            connection = client.connect();
        }
    }

    public void kill() {
        server.kill();
        requireNonNull(connection).close();
        connection = null;
    }

    /** Leaves Redis as a new server would be. */
    public void wipe() {
        commands().flushall();
        commands().scriptFlush();
    }

    private Server container() {
        return new Container("redis:8.8", port, 6379)
                .withFile(SETTINGS, "/etc/stampede.conf")
                .withFile(ACCOUNTS, "/etc/stampede.acl")
                .withCommand("redis-server", "/etc/stampede.conf", "--aclfile", "/etc/stampede.acl")
                .asServer();
    }

    private Server program() {
        return new Program(
                "redis",
                List.of(
                        "redis-server", SETTINGS.toString(),
                        // What is written outlives a kill. Only a power cut would show the missing sync.
                        "--appendfsync", "no",
                        "--bind", "127.0.0.1",
                        "--port", Integer.toString(port),
                        "--dir", Workspace.folder("redis").toString(),
                        "--aclfile", ACCOUNTS.toString()));
    }
}
