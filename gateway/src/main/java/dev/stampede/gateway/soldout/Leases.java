package dev.stampede.gateway.soldout;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.soldout.Holders;
import dev.stampede.contracts.soldout.Lease;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The sold-out leases that this gateway holds. While one runs, Redis sells nothing of that sale and so gains no ticket
 * holder. So the answer from memory is the same as Redis would give.
 */
@Component
class Leases {

    /** A lease with its Bloom filter of ticket holders. It is kept past its end, so that a renewal can leave the filter out. */
    record Held(long renewAtNanos, long untilNanos, int limitPerBuyer, String holdersVersion, Holders holders) {

        boolean coversNow(Purchase purchase) {
            return System.nanoTime() - untilNanos < 0
                    && !purchase.waitInLine()
                    && purchase.quantity() <= limitPerBuyer
                    && !holders.mightInclude(purchase.buyerId());
        }

        boolean needsRenewal() {
            return System.nanoTime() - renewAtNanos > 0;
        }
    }

    private final Cache<Long, Held> bySale =
            Caffeine.newBuilder().maximumSize(500).executor(Runnable::run).build();

    @Nullable
    Held latest(long saleId) {
        return bySale.getIfPresent(saleId);
    }

    /**
     * Takes a lease from seckill.
     *
     * @param askedAtNanos from before the request left, so that this lease ends before Redis's, however slow the reply was
     * @param known the earlier lease, whose Bloom filter is used again if the new lease comes without one
     */
    void accept(long saleId, Lease lease, long askedAtNanos, @Nullable Held known) {
        Holders holders =
                lease.holders() == null ? requireNonNull(known).holders() : Holders.fromBytes(lease.holders());
        long nanos = TimeUnit.MILLISECONDS.toNanos(lease.millis());
        bySale.put(
                saleId,
                new Held(
                        askedAtNanos + nanos * 2 / 3,
                        askedAtNanos + nanos,
                        lease.limitPerBuyer(),
                        lease.holdersVersion(),
                        holders));
    }
}
