package dev.stampede.gateway.rebuild;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.MissingSaleApi;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.gateway.purchase.PurchaseFilter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * Finds the true answer for a sale that Redis lacks: it may be unknown, long over, or about to be rebuilt. Only MySQL
 * knows which. So the question is asked here, after the batch, where a slow MySQL delays no other purchase.
 */
@Component
@Order(3)
class MissingSaleFilter implements PurchaseFilter {
    private static final PurchaseResult TRY_AGAIN = PurchaseResult.Refused.of(ErrorCode.LOADING);

    /** Each question takes a connection to seckill, and a buyer can send any number of sale ids that do not exist. */
    static final int MAX_OPEN_QUESTIONS = 200;

    private final OutageLog outages = new OutageLog(MissingSaleFilter.class);
    private final Map<Long, CompletableFuture<PurchaseResult>> openQuestions = new ConcurrentHashMap<>();
    private final MissingSaleApi seckill;
    private final Duration timeout;
    private final LongSupplier nanoTime;

    @Autowired
    MissingSaleFilter(ServiceClients clients, Timeouts timeouts) {
        this(
                clients.create(MissingSaleApi.class, timeouts.request().dividedBy(2)),
                timeouts.request(),
                System::nanoTime);
    }

    MissingSaleFilter(MissingSaleApi seckill, Duration timeout, LongSupplier nanoTime) {
        this.seckill = seckill;
        this.timeout = timeout;
        this.nanoTime = nanoTime;
    }

    @Override
    public CompletableFuture<PurchaseResult> filter(Purchase purchase, Chain next) {
        long deadlineNanos = nanoTime.getAsLong() + timeout.toNanos();
        return next.submit(purchase).thenCompose(result -> {
            if (!result.is(ErrorCode.LOADING)) {
                return completedFuture(result);
            }
            // The batch and the question share one timeout. It is set on a copy, so that it ends only this purchase.
            return ask(purchase.saleId())
                    .copy()
                    .completeOnTimeout(TRY_AGAIN, deadlineNanos - nanoTime.getAsLong(), TimeUnit.NANOSECONDS);
        });
    }

    /** The purchases that ask about one sale at the same time share one request. */
    private CompletableFuture<PurchaseResult> ask(long saleId) {
        if (openQuestions.size() >= MAX_OPEN_QUESTIONS) {
            return openQuestions.getOrDefault(saleId, completedFuture(TRY_AGAIN));
        }
        // On another thread, because the client blocks.
        return openQuestions.computeIfAbsent(
                saleId, _ -> CompletableFuture.supplyAsync(() -> askSeckill(saleId), Thread::startVirtualThread));
    }

    private PurchaseResult askSeckill(long saleId) {
        try {
            return PurchaseResult.Refused.of(seckill.whyMissing(saleId));
        } catch (RuntimeException failure) {
            outages.warn("Seckill does not say why a sale is missing", failure);
            return TRY_AGAIN;
        } finally {
            openQuestions.remove(saleId);
        }
    }
}
