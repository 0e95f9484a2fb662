package dev.stampede.gateway.purchase;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.gateway.limit.PurchaseLimiter;
import dev.stampede.gateway.seckill.SeckillClient;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * Sends the purchases that wait at the same moment to seckill as one batch. A batch costs one HTTP request and one sync
 * to disk, however many purchases it holds. There is no timer: a lone purchase leaves at once, and batches grow only
 * while earlier ones are still in flight.
 */
@Component
class PurchaseBatcher {
    interface Sender {
        Mono<Map<String, PurchaseResult>> send(List<Purchase> batch, long deadlineNanos);
    }

    private record Waiting(Purchase purchase, long sinceNanos, MonoSink<PurchaseResult> buyer) {}

    private final OutageLog outages = new OutageLog(PurchaseBatcher.class);
    private final Queue<Waiting> queue = new ArrayDeque<>();
    private final BatchSettings settings;
    private final Duration timeout;
    private final LongSupplier nanoTime;
    private final Sender sender;
    private int inFlight;

    @Autowired
    PurchaseBatcher(BatchSettings settings, Timeouts timeouts, PurchaseLimiter limiter, SeckillClient seckill) {
        this(
                settings,
                timeouts.request(),
                System::nanoTime,
                (batch, deadline) -> limiter.limit(batch, allowed -> seckill.decide(allowed, deadline)));
    }

    PurchaseBatcher(BatchSettings settings, Duration timeout, LongSupplier nanoTime, Sender sender) {
        this.settings = settings;
        this.timeout = timeout;
        this.nanoTime = nanoTime;
        this.sender = sender;
        Meters.queue("purchases", queue::size);
    }

    Mono<PurchaseResult> submit(Purchase purchase) {
        return Mono.create(buyer -> {
            List<Waiting> batch = addAndTakeBatch(new Waiting(purchase, nanoTime.getAsLong(), buyer));
            if (batch != null) {
                // When a batch is done, the next one leaves. "expand" is Reactor's loop.
                Mono.just(batch)
                        .expand(next -> send(next).then(Mono.fromSupplier(this::finishAndTakeBatch)))
                        .subscribe();
            }
        });
    }

    private @Nullable List<Waiting> addAndTakeBatch(Waiting newcomer) {
        synchronized (this) {
            // Load shedding: when the queue is long and slow, a quick 503 is better than a late answer.
            boolean slow = queue.size() >= settings.maxSize() && hasWaited(queue.element(), settings.maxWait());
            if (!slow && queue.size() < settings.maxWaiting()) {
                queue.add(newcomer);
                return takeBatch();
            }
        }
        newcomer.buyer().success(PurchaseResult.Refused.of(ErrorCode.OVERLOADED));
        return null;
    }

    private synchronized @Nullable List<Waiting> finishAndTakeBatch() {
        inFlight--;
        return takeBatch();
    }

    /** Null if no batch may leave yet. */
    private @Nullable List<Waiting> takeBatch() {
        if (inFlight == settings.maxInFlight() || queue.size() < (inFlight == 0 ? 1 : settings.minSizeToOverlap())) {
            return null;
        }
        inFlight++;
        return Stream.generate(queue::remove)
                .limit(Math.min(queue.size(), settings.maxSize()))
                .toList();
    }

    /** Answers every buyer within the timeout. */
    private Mono<Void> send(List<Waiting> batch) {
        // A frozen seckill instance holds a batch for half of the timeout. Those who waited behind it still get their
        // turn.
        Duration longestWait = timeout.multipliedBy(3).dividedBy(4);
        List<Waiting> late =
                batch.stream().takeWhile(it -> hasWaited(it, longestWait)).toList();
        late.forEach(it -> it.buyer().success(PurchaseResult.Refused.of(ErrorCode.OVERLOADED)));
        List<Waiting> inTime = batch.subList(late.size(), batch.size());
        if (inTime.isEmpty()) {
            return Mono.empty();
        }
        long deadline = inTime.getFirst().sinceNanos() + timeout.toNanos();
        List<Purchase> purchases = inTime.stream().map(Waiting::purchase).toList();
        return Mono.defer(() -> sender.send(purchases, deadline))
                .doOnError(failure -> outages.warn("Purchases have no known outcome", failure))
                .onErrorReturn(Map.of())
                .doOnNext(results -> inTime.forEach(it -> {
                    PurchaseResult result = results.get(it.purchase().id());
                    it.buyer().success(result == null ? PurchaseResult.Refused.of(ErrorCode.OUTCOME_UNKNOWN) : result);
                }))
                .then();
    }

    private boolean hasWaited(Waiting waiting, Duration time) {
        return nanoTime.getAsLong() - waiting.sinceNanos() > time.toNanos();
    }
}
