package dev.stampede.gateway.soldout;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Answers "sold out" from memory under a lease. It asks for a lease when Redis has said "sold out", and renews it in time. */
@Component
@Order(1)
class SoldOutFilter implements PurchaseFilter {
    private static final Mono<PurchaseResult> SOLD_OUT = Mono.just(PurchaseResult.Refused.of(ErrorCode.SOLD_OUT));
    private static final Duration PAUSE_AFTER_NO_LEASE = Duration.ofMillis(100);

    private final OutageLog outages = new OutageLog(SoldOutFilter.class);
    private final Set<Long> salesBeingAskedFor = ConcurrentHashMap.newKeySet();
    private final Leases leases;
    private final LeaseApi seckill;
    private final Traffic traffic;

    SoldOutFilter(Leases leases, ServiceClients clients, Traffic traffic) {
        this.leases = leases;
        this.seckill = clients.create(LeaseApi.class);
        this.traffic = traffic;
    }

    @Override
    public Mono<PurchaseResult> filter(Purchase purchase, Function<Purchase, Mono<PurchaseResult>> next) {
        long since = System.nanoTime();
        Leases.Held lease = leases.latest(purchase.saleId());
        if (lease != null && lease.coversNow(purchase)) {
            askForLeaseIfDue(purchase.saleId(), lease);
            traffic.count(purchase.saleId(), Answer.SOLD_OUT_AT_GATEWAY, since);
            return SOLD_OUT;
        }
        return next.apply(purchase).flatMap(result -> {
            if (result.is(ErrorCode.SOLD_OUT)) {
                askForLeaseIfDue(purchase.saleId(), leases.latest(purchase.saleId()));
            }
            // A buyer who has just joined the line is in no running lease's filter. They hear of it once those leases
            // end.
            return result instanceof PurchaseResult.Accepted accepted && accepted.delayMillis() > 0
                    ? Mono.just(result).delayElement(Duration.ofMillis(accepted.delayMillis()))
                    : Mono.just(result);
        });
    }

    /** In the background, and for each sale one request at a time. */
    private void askForLeaseIfDue(long saleId, Leases.@Nullable Held known) {
        if ((known == null || known.needsRenewal()) && salesBeingAskedFor.add(saleId)) {
            Schedulers.boundedElastic().schedule(() -> askForLease(saleId, known));
        }
    }

    private void askForLease(long saleId, Leases.@Nullable Held known) {
        Duration pause = PAUSE_AFTER_NO_LEASE;
        try {
            long askedAt = System.nanoTime();
            Lease lease = seckill.grant(new Lease.Request(saleId, known == null ? null : known.holdersVersion()));
            if (lease != null) {
                leases.accept(saleId, lease, askedAt, known);
                pause = Duration.ZERO;
            }
        } catch (RuntimeException failure) {
            outages.warn("Sold-out answers come from Redis for now", failure);
        }
        Mono.delay(pause).subscribe(_ -> salesBeingAskedFor.remove(saleId));
    }
}
