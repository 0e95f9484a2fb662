package dev.stampede.gateway.soldout;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.soldout.Lease;
import dev.stampede.contracts.soldout.LeaseApi;
import dev.stampede.contracts.traffic.Answer;
import dev.stampede.gateway.purchase.PurchaseFilter;
import dev.stampede.gateway.traffic.Traffic;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Answers "sold out" from memory under a lease. It asks for a lease when Redis has said "sold out", and renews it in time. */
@Component
@Order(1)
class SoldOutFilter implements PurchaseFilter {
    private static final PurchaseResult SOLD_OUT = PurchaseResult.Refused.of(ErrorCode.SOLD_OUT);
    private static final Duration PAUSE_AFTER_NO_LEASE = Duration.ofMillis(100);

    private final OutageLog outages = new OutageLog(SoldOutFilter.class);
    private final Set<Long> salesBeingAskedFor = ConcurrentHashMap.newKeySet();
    private final Leases leases;
    private final LeaseApi seckill;
    private final Traffic traffic;

    SoldOutFilter(Leases leases, ServiceClients clients, Timeouts timeouts, Traffic traffic) {
        this.leases = leases;
        // Half of the timeout, as for a batch:
        // while a frozen seckill instance holds the request, the sale has no lease.
        this.seckill = clients.create(LeaseApi.class, timeouts.request().dividedBy(2));
        this.traffic = traffic;
    }

    @Override
    public CompletableFuture<PurchaseResult> filter(Purchase purchase, Chain next) {
        long since = System.nanoTime();
        Leases.Held lease = leases.latest(purchase.saleId());
        if (lease != null && lease.coversNow(purchase)) {
            askForLeaseIfDue(purchase.saleId(), lease);
            traffic.count(purchase.saleId(), Answer.SOLD_OUT_AT_GATEWAY, since);
            return completedFuture(SOLD_OUT);
        }
        return next.submit(purchase).thenCompose(result -> {
            if (result.is(ErrorCode.SOLD_OUT)) {
                askForLeaseIfDue(purchase.saleId(), leases.latest(purchase.saleId()));
            }
            return afterItsDelay(result);
        });
    }

    /**
     * A buyer who has just joined the line is not in the Bloom filter of the leases that are running, and a gateway could
     * tell them "sold out". So their 202 is held back until those leases have ended.
     */
    private static CompletableFuture<PurchaseResult> afterItsDelay(PurchaseResult result) {
        if (result instanceof PurchaseResult.Accepted accepted && accepted.delayMillis() > 0) {
            return new CompletableFuture<PurchaseResult>()
                    .completeOnTimeout(result, accepted.delayMillis(), TimeUnit.MILLISECONDS);
        }
        return completedFuture(result);
    }

    /** One request at a time for each sale. It has its own thread: in a shared pool it could wait until the lease has ended. */
    private void askForLeaseIfDue(long saleId, Leases.@Nullable Held known) {
        if ((known == null || known.needsRenewal()) && salesBeingAskedFor.add(saleId)) {
            Thread.startVirtualThread(() -> {
                try {
                    if (!askForLease(saleId, known)) {
                        Uninterruptibles.sleepUninterruptibly(PAUSE_AFTER_NO_LEASE);
                    }
                } finally {
                    salesBeingAskedFor.remove(saleId);
                }
            });
        }
    }

    /** True if a lease was granted. */
    private boolean askForLease(long saleId, Leases.@Nullable Held known) {
        try {
            long askedAt = System.nanoTime();
            Lease lease = seckill.grant(new Lease.Request(saleId, known == null ? null : known.holdersVersion()));
            if (lease != null) {
                leases.accept(saleId, lease, askedAt, known);
            }
            return lease != null;
        } catch (RuntimeException failure) {
            outages.warn("Sold-out answers come from Redis for now", failure);
            return false;
        }
    }
}
