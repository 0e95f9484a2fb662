package dev.stampede.order.intake;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.order.outbox.ReportOutbox;
import io.lettuce.core.StreamMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Moves tickets from the Redis streams into MySQL. One thread for each partition reads, stores and acknowledges. */
@Component
class TicketConsumer implements SmartLifecycle {
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(500);

    private final OutageLog outages = new OutageLog(TicketConsumer.class);
    private final Masters redis;
    private final OrderWriter writer;
    private final DeadLetters deadLetters;
    private final ReportOutbox outbox;
    private final IntakeSettings settings;
    private final Partitions partitions;
    private List<Thread> threads = List.of();
    private volatile boolean running;

    TicketConsumer(
            Masters redis,
            OrderWriter writer,
            DeadLetters deadLetters,
            ReportOutbox outbox,
            IntakeSettings settings,
            Partitions partitions) {
        this.redis = redis;
        this.writer = writer;
        this.deadLetters = deadLetters;
        this.outbox = outbox;
        this.settings = settings;
        this.partitions = partitions;
    }

    private void consume(int partition) {
        while (running) {
            try (var stream = new TicketStream(redis, partition, settings)) {
                while (running) {
                    var entries = stream.read();
                    List<OutboxMessage> reports = store(entries);
                    // Only after the commit. After a crash in between, the entries come again and are skipped.
                    stream.acknowledge(entries);
                    outbox.tryDelivering(reports);
                }
            } catch (RuntimeException e) {
                outages.warn("Tickets wait in Redis for now", e);
                Uninterruptibles.sleepUninterruptibly(PAUSE_AFTER_FAILURE);
            }
        }
    }

    /** When this returns, every entry is in MySQL: as orders, or as a dead letter if it can never be stored. */
    private List<OutboxMessage> store(List<StreamMessage<String, String>> entries) {
        var bySale = parse(entries).stream()
                .collect(groupingBy(batch -> batch.terms().saleId()));
        var reports = new ArrayList<OutboxMessage>();
        for (List<TicketBatch> batches : bySale.values()) {
            try {
                reports.add(writer.write(batches));
            } catch (RuntimeException failure) {
                reports.addAll(deadLetters.storeOneByOne(batches, entries, failure));
            }
        }
        return reports;
    }

    private List<TicketBatch> parse(List<StreamMessage<String, String>> entries) {
        var batches = new ArrayList<TicketBatch>();
        for (StreamMessage<String, String> entry : entries) {
            try {
                batches.add(TicketBatch.parse(entry.getId(), entry.getBody()));
            } catch (RuntimeException malformed) {
                deadLetters.setAside(entry, malformed);
            }
        }
        return batches;
    }

    @Override
    public void start() {
        running = true;
        threads = partitions
                .all()
                .mapToObj(partition ->
                        Thread.ofPlatform().name("intake-" + partition).start(() -> consume(partition)))
                .toList();
    }

    @Override
    public void stop() {
        running = false;
        threads.forEach(Uninterruptibles::joinUninterruptibly);
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
