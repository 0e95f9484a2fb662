package dev.stampede.common.redis;

import io.lettuce.core.RedisException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One unbroken connection to the master of a slot. */
public final class Master implements AutoCloseable {
    private static final long WAIT_MILLIS = 1000;

    /** A write that goes to the replicas and not to the disk, and that a full Redis still takes. */
    private static final String MARK = """
            #!lua flags=allow-oom
            redis.set_repl(redis.REPL_REPLICA)
            return redis.call('SET', KEYS[1], '')""";

    private final StatefulRedisConnection<String, String> connection;
    private final String markKey;
    private final int copies;

    Master(StatefulRedisConnection<String, String> connection, String key, int copies) {
        this.connection = connection;
        // Both services that wait for replicas may write keys that start with "orders:".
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
     * Returns once all that this connection has seen would outlive the master. A failure undoes nothing.
     *
     * <p>WAIT covers the connection's own writes and all before them. What was only read, such as the ticket of a
     * repeated purchase, may have been written by another, so a write of our own comes first.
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
