package dev.stampede.order.intake;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.common.redis.Master;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.stream.TicketStreams;
import io.lettuce.core.Consumer;
import io.lettuce.core.RedisBusyException;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XAutoClaimArgs;
import io.lettuce.core.XGroupCreateArgs;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.XReadArgs.StreamOffset;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** One partition's stream, on a connection of its own because reading blocks it. */
final class TicketStream implements AutoCloseable {
    /** Entries are reclaimed by their age, not by their owner, so all instances can use one name. */
    private static final Consumer<String> CONSUMER = Consumer.from("order", "any");

    private static final LuaScript<String> ACKNOWLEDGE = LuaScript.of("acknowledge.lua");

    /** Shorter than the 2 s of silence after which {@code StallGuard} closes a connection. */
    private static final Duration BLOCK = Duration.ofMillis(1500);

    private static final int ENTRIES_PER_READ = 200;

    private final Queue<StreamMessage<String, String>> fetched = new ArrayDeque<>();
    private final Master master;
    private final int partition;
    private final String key;
    private final IntakeSettings settings;
    private boolean caughtUp;

    TicketStream(Masters masters, int partition, IntakeSettings settings) {
        this.partition = partition;
        this.key = TicketStreams.key(partition);
        this.master = masters.connect(key);
        this.settings = settings;
    }

    /** Whole entries, until they hold enough tickets for one transaction. Empty if none has come for a while. */
    List<StreamMessage<String, String>> read() {
        if (fetched.isEmpty()) {
            if (caughtUp) {
                Uninterruptibles.sleepUninterruptibly(settings.pause());
            }
            fetched.addAll(fetch());
            int tickets = fetched.stream().mapToInt(TicketStream::ticketsIn).sum();
            caughtUp = tickets > 0 && tickets < settings.batchSize() && fetched.size() < ENTRIES_PER_READ;
        }
        var entries = new ArrayList<StreamMessage<String, String>>();
        for (int tickets = 0; tickets < settings.batchSize() && !fetched.isEmpty(); ) {
            entries.add(fetched.remove());
            tickets += ticketsIn(entries.getLast());
        }
        return entries;
    }

    /** Deletes the entries too, so the stream needs no other trimming. */
    void acknowledge(List<StreamMessage<String, String>> entries) {
        if (entries.isEmpty()) {
            return;
        }
        var args = new ArrayList<>(List.of(CONSUMER.getGroup()));
        entries.forEach(entry -> args.addAll(List.of(entry.getId(), Integer.toString(ticketsIn(entry)))));
        master.run(ACKNOWLEDGE, List.of(key, TicketStreams.backlogKey(partition)), args.toArray(String[]::new));
    }

    /** First the entries that were read before but never acknowledged, as by an instance that died; then new ones. */
    @SuppressWarnings("unchecked") // Lettuce takes the streams as generic varargs.
    private List<StreamMessage<String, String>> fetch() {
        try {
            var entries = reclaim();
            if (entries.isEmpty()) {
                var args = new XReadArgs().count(ENTRIES_PER_READ).block(BLOCK);
                entries = master.commands().xreadgroup(CONSUMER, args, StreamOffset.lastConsumed(key));
            }
            if (!entries.isEmpty()) {
                // Without this wait, a failover could lose a ticket that MySQL has stored,
                // and Redis would sell it again.
                master.waitForReplicas();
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

    private List<StreamMessage<String, String>> reclaim() {
        XAutoClaimArgs<String> oldEnough = XAutoClaimArgs.Builder.xautoclaim(CONSUMER, settings.reclaimAfter(), "0");
        return master.commands()
                .xautoclaim(key, oldEnough.count(ENTRIES_PER_READ))
                .getMessages();
    }

    /** 0 for an entry that is malformed. */
    private static int ticketsIn(StreamMessage<String, String> entry) {
        return requireNonNullElse(Ints.tryParse(entry.getBody().getOrDefault("count", "")), 0);
    }

    /** Needed at the first start, and after Redis has lost its data. It reads from 0, since seckill may have written already. */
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
