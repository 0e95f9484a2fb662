package dev.stampede.cli.adapter;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.cli.terminal.Failure;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;

/** One connection to the Redis of the seckill under test. */
public final class RedisConnection implements AutoCloseable {

    private final RedisClient client;
    private final RedisCommands<String, String> commands;

    public RedisConnection(String url) {
        Failure.when(
                !url.matches("rediss?://\\S+"),
                "the adapter's 'redis' must look like redis://:secret@127.0.0.1:6379/0");
        client = RedisClient.create(url);
        try {
            commands = client.connect().sync();
        } catch (RedisException e) {
            client.shutdown();
            throw new Failure("could not connect to Redis: "
                    + requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    /** Runs any command, whatever kind of reply it has. */
    public void run(List<String> words) {
        try {
            commands.eval(
                    "redis.call(unpack(ARGV))", ScriptOutputType.STATUS, new String[0], words.toArray(String[]::new));
        } catch (RedisException e) {
            throw new Failure("Redis says: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        client.shutdown();
    }
}
