package dev.stampede.order.intake;

import dev.stampede.common.handover.OrderStreams;
import dev.stampede.common.redis.Master;
import dev.stampede.common.redis.Masters;
import io.lettuce.core.Consumer;
import io.lettuce.core.RedisBusyException;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XGroupCreateArgs;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.XReadArgs.StreamOffset;
import java.time.Duration;
import java.util.List;

/** One partition's stream, on a connection of its own because reading blocks it. */
final class OrderStream implements AutoCloseable {

    /** Entries are reclaimed by their age, not by their owner, so all instances can go by one name. */
    private static final Consumer<String> CONSUMER = Consumer.from("order", "any");

    private static final Duration BLOCK = Duration.ofSeconds(1);

    private final Master master;
    private final String key;
    private final IntakeSettings settings;

    OrderStream(Masters masters, int partition, IntakeSettings settings) {
        this.key = OrderStreams.key(partition);
        this.master = masters.connect(key);
        this.settings = settings;
    }

    /** First what was read before but never acknowledged, as by an instance that died; then new entries. */
    @SuppressWarnings("unchecked") // Lettuce takes the streams as generic varargs.
    List<StreamMessage<String, String>> read() {
        var args = new XReadArgs().count(settings.batchSize()).block(BLOCK).claim(settings.reclaimAfter());
        try {
            var entries = master.commands().xreadgroup(CONSUMER, args, StreamOffset.lastConsumed(key));
            if (!entries.isEmpty()) {
                // Or a failover could forget a ticket that MySQL has stored, and sell its units again.
                master.awaitCopies();
            }
            return entries;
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
        master.commands()
                .xackdel(
                        key,
                        CONSUMER.getGroup(),
                        entries.stream().map(StreamMessage::getId).toArray(String[]::new));
    }

    /** At the first start, and after Redis has lost its data. From 0, because seckill may have written already. */
    private void createGroup() {
        try {
            master.commands()
                    .xgroupCreate(
                            StreamOffset.from(key, "0"), CONSUMER.getGroup(), XGroupCreateArgs.Builder.mkstream());
        } catch (RedisBusyException anotherInstanceWasFirst) {
            // The group exists, which is all that matters.
        }
    }

    @Override
    public void close() {
        master.close();
    }
}
