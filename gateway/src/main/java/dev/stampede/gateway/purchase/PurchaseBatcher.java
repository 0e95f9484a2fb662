package dev.stampede.gateway.purchase;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.gateway.seckill.SeckillClient;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * Sends the purchases that wait at the same moment to seckill as one batch. A batch costs one HTTP request and one sync
 * to disk, however many purchases it holds. There is no timer: a lone purchase leaves at once, and batches grow only
 * while earlier ones are still in flight.
 */
@Component
class PurchaseBatcher {
    private static final PurchaseResult OVERLOADED = PurchaseResult.Refused.of(ErrorCode.OVERLOADED);
    private static final PurchaseResult OUTCOME_UNKNOWN = PurchaseResult.Refused.of(ErrorCode.OUTCOME_UNKNOWN);

    /** {@link SeckillClient#decide}, or a test's stand-in. */
    interface Sender {
        CompletableFuture<Map<String, PurchaseResult>> send(List<Purchase> batch, long deadlineNanos);
    }

    /** Completing {@code result} answers the buyer. */
    private record Waiting(Purchase purchase, long sinceNanos, CompletableFuture<PurchaseResult> result) {}

    private final OutageLog outages = new OutageLog(PurchaseBatcher.class);
    private final Queue<Waiting> queue = new ArrayDeque<>();
    private final BatchSettings settings;
    private final Duration timeout;
    private final LongSupplier nanoTime;
    private final Sender sender;
    private int batchesInFlight;
    private boolean mostAreSoldOutOrInLine;
    private long overloadedUntilNanos;

    @Autowired
    PurchaseBatcher(BatchSettings settings, Timeouts timeouts, SeckillClient seckill) {
        this(settings, timeouts.request(), System::nanoTime, seckill::decide);
    }

    PurchaseBatcher(BatchSettings settings, Duration timeout, LongSupplier nanoTime, Sender sender) {
        this.settings = settings;
        this.timeout = timeout;
        this.nanoTime = nanoTime;
        this.sender = sender;
        this.overloadedUntilNanos = nanoTime.getAsLong();
        Meters.queue("purchases", queue::size);
    }

    /** Returns at once. The future is completed within the timeout. */
    CompletableFuture<PurchaseResult> submit(Purchase purchase) {
        var waiting = new Waiting(purchase, nanoTime.getAsLong(), new CompletableFuture<>());
        if (enqueue(waiting)) {
            sendReadyBatches();
        } else {
            waiting.result().complete(OVERLOADED);
        }
        return waiting.result();
    }

    /** False if the queue is full, or long and slow. That is load shedding: a quick 503 is better than a late answer. */
    private synchronized boolean enqueue(Waiting waiting) {
        boolean full = queue.size() >= settings.maxWaiting();
        // A queue may grow for a moment, as in a garbage collection. In a proven overload it would only add delay.
        Duration maxWait = waiting.sinceNanos() - overloadedUntilNanos < 0
                ? settings.maxWait().dividedBy(4)
                : settings.maxWait();
        boolean slow = queue.size() >= settings.maxSize() && hasWaited(queue.element(), maxWait);
        // Once nothing is left to win, the crowd is joining the line. That soon ends, and a 503 would cost a buyer
        // their place.
        if (full || (slow && !mostAreSoldOutOrInLine)) {
            overloadedUntilNanos = waiting.sinceNanos() + TimeUnit.SECONDS.toNanos(1);
            return false;
        }
        queue.add(waiting);
        return true;
    }

    /** Runs when a purchase has arrived, and again when a batch has finished. */
    private void sendReadyBatches() {
        for (List<Waiting> batch = takeBatch(); !batch.isEmpty(); batch = takeBatch()) {
            CompletableFuture<Void> finished = send(batch);
            // If it has finished already, this loop goes on.
            // A callback would be a recursion, and could overflow the stack.
            if (!finished.isDone()) {
                var _ = finished.thenRun(this::sendReadyBatches);
            }
        }
    }

    /** Empty if no batch may leave yet. */
    private synchronized List<Waiting> takeBatch() {
        int minSize = batchesInFlight == 0 ? 1 : settings.minSizeToOverlap();
        if (batchesInFlight == settings.maxInFlight() || queue.size() < minSize) {
            return List.of();
        }
        batchesInFlight++;
        var batch = new ArrayList<Waiting>();
        while (batch.size() < settings.maxSize() && !queue.isEmpty()) {
            batch.add(queue.remove());
        }
        return batch;
    }

    private synchronized void finishBatch(Collection<PurchaseResult> results) {
        batchesInFlight--;
        mostAreSoldOutOrInLine =
                2 * results.stream().filter(PurchaseResult::isSoldOutOrInLine).count() > results.size();
    }

    /** The future is completed when every buyer of the batch has an answer. It never fails. */
    private CompletableFuture<Void> send(List<Waiting> batch) {
        List<Waiting> inTime = refuseLate(batch);
        return askSeckill(inTime)
                .exceptionally(failure -> {
                    outages.warn("Purchases have no known outcome", failure);
                    return Map.of();
                })
                .thenAccept(resultsById -> {
                    for (Waiting waiting : inTime) {
                        waiting.result()
                                .complete(resultsById.getOrDefault(
                                        waiting.purchase().id(), OUTCOME_UNKNOWN));
                    }
                    finishBatch(resultsById.values());
                });
    }

    /** Refuses the purchases that have too little of their timeout left, and returns the others. */
    private List<Waiting> refuseLate(List<Waiting> batch) {
        // More than half, because a frozen seckill instance holds up the batch before this one for half of the timeout.
        Duration longestWait = timeout.multipliedBy(3).dividedBy(4);
        int late = 0;
        while (late < batch.size() && hasWaited(batch.get(late), longestWait)) {
            batch.get(late).result().complete(OVERLOADED);
            late++;
        }
        return batch.subList(late, batch.size());
    }

    private CompletableFuture<Map<String, PurchaseResult>> askSeckill(List<Waiting> batch) {
        if (batch.isEmpty()) {
            return CompletableFuture.completedFuture(Map.of());
        }
        long deadlineNanos = batch.getFirst().sinceNanos() + timeout.toNanos();
        try {
            return sender.send(batch.stream().map(Waiting::purchase).toList(), deadlineNanos);
        } catch (RuntimeException failure) {
            return CompletableFuture.failedFuture(failure);
        }
    }

    private boolean hasWaited(Waiting waiting, Duration time) {
        return nanoTime.getAsLong() - waiting.sinceNanos() > time.toNanos();
    }
}
