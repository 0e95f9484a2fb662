package dev.stampede.gateway.purchase;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stampede.common.purchase.Holders;
import dev.stampede.common.purchase.Lease;
import dev.stampede.common.purchase.PurchaseRequest;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The sold-out leases that this gateway holds. While one runs, Redis sells nothing of that sale and so gains no ticket
 * holder. The answer from memory is therefore the very one that Redis would give.
 */
@Component
class Leases {

    /** A lease with its filter. It is kept past its end, so that a renewal need not carry the filter again. */
    record Held(long untilNanos, int limitPerBuyer, String holdersVersion, Holders holders) {}

    private final Cache<Long, Held> bySale =
            Caffeine.newBuilder().maximumSize(500).executor(Runnable::run).build();

    boolean isSoldOutFor(long saleId, long buyerId, PurchaseRequest request) {
        Held lease = bySale.getIfPresent(saleId);
        return lease != null
                && System.nanoTime() - lease.untilNanos() < 0
                && !request.wouldWait()
                && request.units() <= lease.limitPerBuyer()
                && !lease.holders().mightInclude(buyerId);
    }

    @Nullable
    Held latest(long saleId) {
        return bySale.getIfPresent(saleId);
    }

    /**
     * Takes a lease that seckill passed on.
     *
     * @param askedAtNanos from before the batch left, so that our lease ends before Redis's however slow the reply was
     * @param known the lease whose filter the batch said we had
     */
    void accept(long saleId, Lease lease, long askedAtNanos, @Nullable Held known) {
        Holders holders =
                lease.holders() == null ? requireNonNull(known).holders() : Holders.fromBytes(lease.holders());
        long until = askedAtNanos + TimeUnit.MILLISECONDS.toNanos(lease.millis());
        bySale.put(saleId, new Held(until, lease.limitPerBuyer(), lease.holdersVersion(), holders));
    }
}
