package dev.stampede.seckill.rebuild;

import dev.stampede.common.calls.CircuitBreaker;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.MissingSaleApi;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;

/** Finds out why Redis lacks a sale, and starts a rebuild if it should be there. The answer is never "sold out". */
@RestController
public class MissingSales implements MissingSaleApi {
    /** How long an ended sale stays in Redis. {@code lib/sale.lua} has the same value. */
    private static final Duration STAY_AFTER_END = Duration.ofHours(1);

    /**
     * {@code UNKNOWN_SALE}, {@code LOADING}, or {@code ENDED} with the sale's row if it is archived: it ended so long ago
     * that it has left Redis. No shopper's request loads an archived sale again.
     */
    public record Reason(ErrorCode refusal, @Nullable Sale archived) {
        public Sale archivedOrThrow() {
            if (archived == null) {
                throw refusal.exception();
            }
            return archived;
        }
    }

    private static final Reason LOADING = new Reason(ErrorCode.LOADING, null);

    private final CircuitBreaker breaker = CircuitBreaker.withPause(MissingSales.class, Duration.ofSeconds(1));
    private final SaleMapper sales;
    private final LiveSales live;
    private final SaleLoader loader;
    private final Duration patience;

    MissingSales(SaleMapper sales, LiveSales live, SaleLoader loader, Timeouts timeouts) {
        this.sales = sales;
        this.live = live;
        this.loader = loader;
        this.patience = timeouts.request().dividedBy(3);
    }

    @Override
    public ErrorCode whyMissing(long saleId) {
        return explain(saleId).refusal();
    }

    /** Anybody can name a missing sale. So a timeout and a circuit breaker keep callers from piling up behind MySQL. */
    public Reason explain(long saleId) {
        if (loader.isLoadingNow(saleId) || breaker.isOpen()) {
            return LOADING;
        }
        Sale sale;
        try {
            sale = CompletableFuture.supplyAsync(() -> sales.selectById(saleId), Thread::startVirtualThread)
                    .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException e) {
            breaker.open("MySQL cannot say whether sale " + saleId + " exists", e);
            return LOADING;
        }
        if (sale == null) {
            return new Reason(ErrorCode.UNKNOWN_SALE, null);
        }
        if (sale.endsAt().plus(STAY_AFTER_END).isBefore(live.now())) {
            return new Reason(ErrorCode.ENDED, sale);
        }
        loader.rebuildSoon(saleId, 0);
        return LOADING;
    }
}
