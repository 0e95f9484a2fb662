package dev.stampede.order.intake;

import dev.stampede.common.handover.OrderStreams;
import io.lettuce.core.Consumer;
import io.lettuce.core.RedisBusyException;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XGroupCreateArgs;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.XReadArgs.StreamOffset;
import io.lettuce.core.api.StatefulRedisConnection;
import java.time.Duration;
import java.util.List;

/** One partition's stream, on a connection of its own because reading blocks it. */
final class OrderStream implements AutoCloseable {

    /** Entries are reclaimed by their age, not by their owner, so all instances can go by one name. */
    private static final Consumer<String> CONSUMER = Consumer.from("order", "any");

    private static final Duration BLOCK = Duration.ofSeconds(1);

    private final StatefulRedisConnection<String, String> connection;
    private final String key;
    private final IntakeSettings settings;

    OrderStream(RedisClient client, int partition, IntakeSettings settings) {
        this.connection = client.connect();
        this.key = OrderStreams.key(partition);
        this.settings = settings;
        connection.setTimeout(BLOCK.plus(connection.getTimeout()));
    }

    /** First what was read before but never acknowledged, as by an instance that died; then new entries. */
    @SuppressWarnings("unchecked") // Lettuce takes the streams as generic varargs.
    List<StreamMessage<String, String>> read() {
        var args = new XReadArgs().count(settings.batchSize()).block(BLOCK).claim(settings.reclaimAfter());
        try {
            return connection.sync().xreadgroup(CONSUMER, args, StreamOffset.lastConsumed(key));
        } catch (RedisCommandExecutionException e) {
            if (!String.valueOf(e.getMessage()).startsWith("NOGROUP")) {
                throw e;
            }
            createGroup();
            return List.of();
        }
    }

    /** Deletes them too, so the stream needs no other trimming and its length is the backlog. */
    void acknowledge(List<StreamMessage<String, String>> entries) {
        connection
                .sync()
                .xackdel(
                        key,
                        CONSUMER.getGroup(),
                        entries.stream().map(StreamMessage::getId).toArray(String[]::new));
    }

    /** At the first start, and after Redis has lost its data. From 0, because seckill may have written already. */
    private void createGroup() {
        try {
            connection
                    .sync()
                    .xgroupCreate(
                            StreamOffset.from(key, "0"), CONSUMER.getGroup(), XGroupCreateArgs.Builder.mkstream());
        } catch (RedisBusyException anotherInstanceWasFirst) {
            // The group exists, which is all that matters.
        }
    }

    @Override
    public void close() {
        connection.close();
    }
}
