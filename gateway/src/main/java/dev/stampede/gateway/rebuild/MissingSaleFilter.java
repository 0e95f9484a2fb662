package dev.stampede.gateway.rebuild;

import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.MissingSaleApi;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.gateway.purchase.PurchaseFilter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Finds the true answer for a sale that Redis lacks: it may be unknown, long over, or about to be rebuilt. Only MySQL
 * knows which. So the question is asked here, after the batch, where a slow MySQL delays no other purchase.
 */
@Component
@Order(3)
class MissingSaleFilter implements PurchaseFilter {
    private final Map<Long, Mono<ErrorCode>> openQuestions = new ConcurrentHashMap<>();
    private final LongFunction<Mono<ErrorCode>> whyMissing;
    private final Duration timeout;
    private final LongSupplier nanoTime;

    @Autowired
    MissingSaleFilter(ServiceClients clients, Timeouts timeouts) {
        this(
                inBackground(
                        clients.create(MissingSaleApi.class, timeouts.request().dividedBy(2))),
                timeouts.request(),
                System::nanoTime);
    }

    MissingSaleFilter(LongFunction<Mono<ErrorCode>> whyMissing, Duration timeout, LongSupplier nanoTime) {
        this.whyMissing = whyMissing;
        this.timeout = timeout;
        this.nanoTime = nanoTime;
    }

    @Override
    public Mono<PurchaseResult> filter(Purchase purchase, Function<Purchase, Mono<PurchaseResult>> next) {
        long deadline = nanoTime.getAsLong() + timeout.toNanos();
        return next.apply(purchase)
                .flatMap(result ->
                        result.is(ErrorCode.LOADING) ? explain(purchase.saleId(), deadline) : Mono.just(result));
    }

    /** The client blocks, which an event loop must not. */
    private static LongFunction<Mono<ErrorCode>> inBackground(MissingSaleApi seckill) {
        return saleId -> Mono.fromSupplier(() -> seckill.whyMissing(saleId)).subscribeOn(Schedulers.boundedElastic());
    }

    /** The batch and the question share one timeout. If it runs out, the buyer hears "try again". */
    private Mono<PurchaseResult> explain(long saleId, long deadlineNanos) {
        Duration timeLeft = Duration.ofNanos(Math.max(deadlineNanos - nanoTime.getAsLong(), 0));
        return openQuestions
                .computeIfAbsent(saleId, this::ask)
                .timeout(timeLeft, Mono.just(ErrorCode.LOADING))
                .map(PurchaseResult.Refused::of);
    }

    /** The purchases that ask about one sale at the same time share one request. */
    private Mono<ErrorCode> ask(long saleId) {
        return Mono.defer(() -> whyMissing.apply(saleId))
                .timeout(timeout.dividedBy(2))
                .onErrorReturn(ErrorCode.LOADING)
                .doOnTerminate(() -> openQuestions.remove(saleId))
                .cache();
    }
}
