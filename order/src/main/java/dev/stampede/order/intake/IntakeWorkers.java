package dev.stampede.order.intake;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.handover.OrderStreams;
import dev.stampede.common.redis.Masters;
import dev.stampede.order.outbox.Outbox;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** A thread for each partition, moving its entries into MySQL for as long as the service runs. */
@Component
class IntakeWorkers implements SmartLifecycle {

    private static final Duration AFTER_FAILURE = Duration.ofMillis(500);

    private final OutageLog outages = new OutageLog(IntakeWorkers.class);
    private final Masters redis;
    private final Intake intake;
    private final Outbox outbox;
    private final IntakeSettings settings;
    private List<Thread> threads = List.of();
    private volatile boolean running;

    IntakeWorkers(Masters redis, Intake intake, Outbox outbox, IntakeSettings settings) {
        this.redis = redis;
        this.intake = intake;
        this.outbox = outbox;
        this.settings = settings;
    }

    @Override
    public void start() {
        running = true;
        threads = IntStream.range(0, OrderStreams.PARTITIONS)
                .mapToObj(partition ->
                        Thread.ofPlatform().name("intake-" + partition).start(() -> work(partition)))
                .toList();
    }

    /** Lets each thread finish its batch, which saves those entries from waiting to be reclaimed. */
    @Override
    public void stop() {
        running = false;
        threads.forEach(Uninterruptibles::joinUninterruptibly);
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private void work(int partition) {
        while (running) {
            try (var stream = new OrderStream(redis, partition, settings)) {
                while (running) {
                    storeOneBatch(stream);
                }
            } catch (RuntimeException e) {
                outages.warn("Orders wait in Redis for now", e);
                Uninterruptibles.sleepUninterruptibly(AFTER_FAILURE);
            }
        }
    }

    private void storeOneBatch(OrderStream stream) {
        var entries = stream.read();
        if (entries.isEmpty()) {
            return;
        }
        var letters = intake.store(entries);
        // Only after the commit: a crash in between delivers the entries again, and their ids absorb the repeat.
        stream.acknowledge(entries);
        outbox.tryDelivering(letters);
        if (entries.size() < settings.batchSize()) {
            Uninterruptibles.sleepUninterruptibly(settings.pause());
        }
    }
}
