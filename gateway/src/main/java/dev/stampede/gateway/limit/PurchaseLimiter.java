package dev.stampede.gateway.limit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stampede.common.calls.IdlePause;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * The rate limit on each buyer's purchases. Most buyers are far slower than the limit, and a call to Redis for them
 * would only make every batch wait. So a purchase that comes at a calm pace goes on at once, and its permit is taken
 * a moment later. A buyer who is faster than the rate, or whose bucket was found empty, waits for Redis's answer.
 */
@Component
public class PurchaseLimiter {
    /** For each recent buyer, the {@code nanoTime} until which their purchases must ask Redis first. */
    private final Cache<Long, Long> askFirstUntil =
            Caffeine.newBuilder().maximumSize(200_000).executor(Runnable::run).build();

    private final BlockingQueue<Long> buyersWhoOweAPermit = new LinkedBlockingQueue<>(Purchase.MAX_BATCH_SIZE);
    private final IdlePause idle = new IdlePause();
    private final RateLimiter limiter;
    private final Limit limit;

    PurchaseLimiter(RateLimiter limiter, Limits limits) {
        this.limiter = limiter;
        this.limit = limits.purchase();
    }

    /** Refuses the purchases that are over their buyer's rate, and lets {@code decide} answer the rest. Results are by id. */
    public Mono<Map<String, PurchaseResult>> limit(
            List<Purchase> purchases, Function<List<Purchase>, Mono<Map<String, PurchaseResult>>> decide) {
        var mustAsk = new ArrayList<Purchase>();
        for (Purchase purchase : purchases) {
            boolean calm = isCalm(purchase.buyerId());
            askFirstFor(purchase.buyerId(), limit.microsPerPermit());
            if (!calm || !buyersWhoOweAPermit.offer(purchase.buyerId())) {
                mustAsk.add(purchase);
            }
        }
        idle.markBusy();
        if (mustAsk.isEmpty()) {
            return decide.apply(purchases);
        }
        return takePermits(mustAsk.stream().map(Purchase::buyerId).toList()).flatMap(waits -> {
            var results = new HashMap<String, PurchaseResult>();
            for (int i = 0; i < mustAsk.size(); i++) {
                if (!waits.get(i).isZero()) {
                    results.put(mustAsk.get(i).id(), tooFast(waits.get(i)));
                }
            }
            var allowed = purchases.stream()
                    .filter(purchase -> !results.containsKey(purchase.id()))
                    .toList();
            return allowed.isEmpty()
                    ? Mono.just(results)
                    : decide.apply(allowed).doOnNext(results::putAll).thenReturn(results);
        });
    }

    @Scheduled(fixedDelay = 100, timeUnit = TimeUnit.MILLISECONDS)
    void takeOwedPermits() {
        idle.pauseIfIdle(Duration.ofSeconds(1));
        takePermits(List.of()).block();
    }

    /** Takes the permits that are owed, and then one for each of these buyers. Returns the waits of the latter. */
    private Mono<List<Duration>> takePermits(List<Long> buyerIds) {
        var all = new ArrayList<Long>();
        int owed = buyersWhoOweAPermit.drainTo(all);
        all.addAll(buyerIds);
        if (all.isEmpty()) {
            return Mono.just(List.of());
        }
        return limiter.take(
                        limit,
                        all.stream().map(buyerId -> "purchase:" + buyerId).toList())
                .map(waits -> {
                    for (int i = 0; i < all.size(); i++) {
                        if (!waits.get(i).isZero()) {
                            askFirstFor(all.get(i), limit.microsToFill());
                        }
                    }
                    return waits.subList(owed, all.size());
                });
    }

    private boolean isCalm(long buyerId) {
        Long until = askFirstUntil.getIfPresent(buyerId);
        return until == null || System.nanoTime() - until >= 0;
    }

    private void askFirstFor(long buyerId, long micros) {
        long until = System.nanoTime() + TimeUnit.MICROSECONDS.toNanos(micros);
        askFirstUntil.asMap().merge(buyerId, until, Math::max);
    }

    private static PurchaseResult tooFast(Duration wait) {
        return new PurchaseResult.Refused(ErrorCode.RATE_LIMITED.with(), null, RateLimiter.retryAfterSeconds(wait));
    }
}
