package dev.stampede.common.redis;

import io.lettuce.core.RedisException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One connection to a Redis master, from {@link Masters}. It never reconnects, so all its commands reach the same server. */
public final class Master implements AutoCloseable {
    private static final long WAIT_MILLIS = 1000;

    /** A dummy write for WAIT to wait for. It goes to the replicas and not to the disk, and works even if Redis is full. */
    private static final String MARK = """
            #!lua flags=allow-oom
            redis.set_repl(redis.REPL_REPLICA)
            return redis.call('SET', KEYS[1], '')""";

    private final StatefulRedisConnection<String, String> connection;
    private final String markKey;
    private final int copies;

    Master(StatefulRedisConnection<String, String> connection, String key, int copies) {
        this.connection = connection;
        // Redis lets each service write only its own keys (ACL). Seckill and order share the prefix "orders:".
        this.markKey = "orders:" + key.substring(key.indexOf('{'), key.indexOf('}') + 1) + ":mark";
        this.copies = copies;
    }

    public RedisCommands<String, String> commands() {
        return connection.sync();
    }

    public @Nullable String run(LuaScript<String> script, List<String> keys, String... args) {
        return script.run(commands(), keys.toArray(String[]::new), args);
    }

    /**
     * The script's reply, or empty for nil. When this returns, what the script wrote or read survives a crash. It is on
     * disk, because with {@code appendfsync always} Redis syncs before it replies. It is also on a replica, if there is one.
     */
    public Optional<String> runDurably(LuaScript<String> script, List<String> keys, String... args) {
        String reply = run(script, keys, args);
        waitForReplicas();
        return Optional.ofNullable(reply);
    }

    /**
     * Returns once the replicas have all that this connection has written or read. If it throws, the master still has it.
     *
     * <p>Redis's WAIT waits for this connection's last write, and so for all earlier writes too. But what we have only
     * read, such as the ticket of a repeated purchase, may be newer than our last write. So a dummy write comes first.
     */
    public void waitForReplicas() {
        if (copies == 0) {
            return;
        }
        commands().eval(MARK, ScriptOutputType.STATUS, markKey);
        long made = commands().waitForReplication(copies, WAIT_MILLIS);
        if (made < copies) {
            throw new RedisException(made + " of " + copies + " replicas confirmed a write");
        }
    }

    boolean isOpen() {
        return connection.isOpen();
    }

    @Override
    public void close() {
        connection.close();
    }
}
