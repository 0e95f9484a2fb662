package dev.stampede.gateway.limit;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stampede.common.calls.IdlePause;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.gateway.purchase.PurchaseFilter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.core.annotation.Order;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * The rate limit on each buyer's purchases. Most buyers are far slower than the limit, and a call to Redis would only
 * make them wait. So a purchase that comes at a calm pace goes on at once, and its permit is taken a moment later. A
 * buyer who is faster than the rate, or whose bucket was found empty, waits for Redis's answer. One call to Redis takes
 * the permits of all of them.
 */
@Component
@Order(4)
class PurchaseLimiter implements PurchaseFilter {
    /** The size of each of the two queues, which also bounds how long one call holds Redis. */
    static final int MAX_QUEUED = 1000;

    /** {@code timeToWait} is completed with zero if the buyer got a permit, or else with the time until there is one. */
    private record PermitRequest(long buyerId, CompletableFuture<Duration> timeToWait) {}

    /** For each recent buyer, the {@code nanoTime} until which their purchases must ask Redis first. */
    private final Cache<Long, Long> askFirstUntil =
            Caffeine.newBuilder().maximumSize(200_000).executor(Runnable::run).build();

    private final BlockingQueue<Long> buyersWhoOweAPermit = new LinkedBlockingQueue<>(MAX_QUEUED);
    private final BlockingQueue<PermitRequest> requests = new LinkedBlockingQueue<>(MAX_QUEUED);

    /** Runs {@link #takePermits}. One run may wait behind the current one. More are dropped, since a run empties both queues. */
    private final Executor redisCalls = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.MINUTES,
            new ArrayBlockingQueue<>(1),
            Thread.ofPlatform().name("purchase-limiter").daemon().factory(),
            new ThreadPoolExecutor.DiscardPolicy());

    private final IdlePause idle = new IdlePause();
    private final RateLimiter limiter;
    private final Limit limit;

    PurchaseLimiter(RateLimiter limiter, Limits limits) {
        this.limiter = limiter;
        this.limit = limits.purchase();
    }

    @Override
    public CompletableFuture<PurchaseResult> filter(Purchase purchase, Chain next) {
        boolean calm = isCalm(purchase.buyerId());
        askFirstFor(purchase.buyerId(), limit.microsPerPermit());
        idle.markBusy();
        if (calm && buyersWhoOweAPermit.offer(purchase.buyerId())) {
            return next.submit(purchase);
        }
        var request = new PermitRequest(purchase.buyerId(), new CompletableFuture<>());
        if (!requests.offer(request)) {
            return completedFuture(PurchaseResult.Refused.of(ErrorCode.OVERLOADED));
        }
        redisCalls.execute(this::takePermits);
        return request.timeToWait()
                .thenCompose(wait -> wait.isZero() ? next.submit(purchase) : completedFuture(tooFast(wait)));
    }

    @Scheduled(fixedDelay = 100, timeUnit = TimeUnit.MILLISECONDS)
    void takeOwedPermits() {
        idle.pauseIfIdle(Duration.ofSeconds(1));
        takePermits();
    }

    /** Takes the permits that are owed, and then those that are asked for. So no purchase gets ahead of an earlier one. */
    private synchronized void takePermits() {
        var asked = new ArrayList<PermitRequest>();
        requests.drainTo(asked);
        var buyerIds = new ArrayList<Long>();
        int owed = buyersWhoOweAPermit.drainTo(buyerIds);
        asked.forEach(request -> buyerIds.add(request.buyerId()));
        if (buyerIds.isEmpty()) {
            return;
        }
        List<String> buckets = buyerIds.stream().map(id -> "purchase:" + id).toList();
        // This does not fail: without Redis, the limiter answers from its local buckets.
        List<Duration> waits = requireNonNull(limiter.take(limit, buckets).block());
        for (int i = 0; i < buyerIds.size(); i++) {
            if (!waits.get(i).isZero()) {
                askFirstFor(buyerIds.get(i), limit.microsToFill());
            }
        }
        for (int i = 0; i < asked.size(); i++) {
            asked.get(i).timeToWait().complete(waits.get(owed + i));
        }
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
