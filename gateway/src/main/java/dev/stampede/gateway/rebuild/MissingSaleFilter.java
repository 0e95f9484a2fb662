package dev.stampede.gateway.rebuild;

import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.purchase.Purchase;
import dev.stampede.common.purchase.PurchaseResult;
import dev.stampede.common.purchase.Refusal;
import dev.stampede.gateway.purchase.PurchaseFilter;
import dev.stampede.gateway.seckill.SeckillClient;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Finds the true answer for a sale that Redis lacks: it may be unknown, long over, or about to be rebuilt. Only MySQL
 * knows which. So the question is asked here, after the batch, where a slow MySQL delays no other purchase.
 */
@Component
@Order(3)
class MissingSaleFilter implements PurchaseFilter {
    private final Map<Long, Mono<Refusal>> openQuestions = new ConcurrentHashMap<>();
    private final SeckillClient seckill;
    private final Duration patience;

    MissingSaleFilter(SeckillClient seckill, Timeouts timeouts) {
        this.seckill = seckill;
        this.patience = timeouts.request().dividedBy(2);
    }

    @Override
    public Mono<PurchaseResult> filter(Purchase purchase, Function<Purchase, Mono<PurchaseResult>> next) {
        return next.apply(purchase)
                .flatMap(result -> result.is(Refusal.LOADING)
                        ? openQuestions
                                .computeIfAbsent(purchase.saleId(), this::ask)
                                .map(Refusal::result)
                        : Mono.just(result));
    }

    /** The purchases that ask about one sale at the same time share one request. */
    private Mono<Refusal> ask(long saleId) {
        return Mono.defer(() -> seckill.whyMissing(saleId))
                .timeout(patience)
                .onErrorReturn(Refusal.LOADING)
                .doOnTerminate(() -> openQuestions.remove(saleId))
                .cache();
    }
}
