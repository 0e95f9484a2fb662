package dev.stampede.gateway.payment;

import dev.stampede.common.api.Ids;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.payment.CodeRefusal;
import dev.stampede.contracts.payment.DeadlineApi;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Tells order who was refused a payment code, or must wait long for one. A request only adds to a queue, and a job sends batches. */
@Component
class CodeRefusals {
    private static final int MAX_WAITING = 100_000;

    private final BlockingQueue<CodeRefusal> waiting = new LinkedBlockingQueue<>(MAX_WAITING);
    /** The refusals being reported. They stay here until order has confirmed them, so they outlast its restart. */
    private final List<CodeRefusal> batch = new ArrayList<>();

    private final DeadlineApi order;

    CodeRefusals(ServiceClients clients) {
        this.order = clients.create(DeadlineApi.class);
        Meters.queue("code_refusals", waiting::size);
    }

    /** A refusal is dropped if the queue is full. */
    void add(String orderId, long buyerId, Instant askedAt, int retryAfterSeconds) {
        String id = orderId.strip().toLowerCase(Locale.ROOT);
        if (Ids.isTimeId(id)) {
            var _ = waiting.offer(
                    new CodeRefusal(id, buyerId, askedAt, Instant.now().plusSeconds(retryAfterSeconds)));
        }
    }

    @Scheduled(fixedDelay = 250, timeUnit = TimeUnit.MILLISECONDS)
    void report() {
        while (!batch.isEmpty() || waiting.drainTo(batch, CodeRefusal.MAX_PER_REPORT) > 0) {
            order.extendDeadlines(batch);
            batch.clear();
            if (waiting.size() < CodeRefusal.MAX_PER_REPORT) {
                return; // The rest wait for the next run, which makes fewer and larger reports.
            }
        }
    }
}
