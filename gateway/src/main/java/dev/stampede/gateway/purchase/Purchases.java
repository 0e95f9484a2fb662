package dev.stampede.gateway.purchase;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.purchase.Attempt;
import dev.stampede.common.purchase.Decision;
import dev.stampede.common.purchase.Decisions;
import dev.stampede.common.purchase.SaleBatch;
import dev.stampede.common.purchase.Verdict;
import dev.stampede.common.watch.Meters;
import dev.stampede.gateway.limit.Limit;
import dev.stampede.gateway.limit.Limits;
import dev.stampede.gateway.limit.RateLimiter;
import dev.stampede.gateway.seckill.SeckillClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/** Takes purchases to seckill. A batch costs one call to the limiter and one to seckill, however many it holds. */
@Component
class Purchases {

    private record Waiting(long saleId, Attempt attempt, long sinceNanos, MonoSink<Reply> buyer) {

        void answer(Decision decision) {
            Reply reply = Reply.of(decision, attempt);
            if (decision.holdMillis() == null) {
                buyer.success(reply);
            } else {
                Mono.delay(Duration.ofMillis(decision.holdMillis())).subscribe(_ -> buyer.success(reply));
            }
        }
    }

    private final OutageLog outages = new OutageLog(Purchases.class);
    private final Batcher<Waiting> batcher;
    private final RateLimiter limiter;
    private final Limit limit;
    private final SeckillClient seckill;
    private final Leases leases;
    private final Duration timeout;

    Purchases(
            BatchSettings settings,
            RateLimiter limiter,
            Limits limits,
            SeckillClient seckill,
            Leases leases,
            Timeouts timeouts) {
        this.limiter = limiter;
        this.limit = limits.purchase();
        this.seckill = seckill;
        this.leases = leases;
        this.timeout = timeouts.request();
        this.batcher = new Batcher<>(settings, this::process);
        Meters.queue("purchases", batcher::waiting);
    }

    Mono<Reply> submit(long saleId, Attempt attempt) {
        return Mono.create(buyer -> {
            var purchase = new Waiting(saleId, attempt, System.nanoTime(), buyer);
            if (!batcher.offer(purchase)) {
                purchase.answer(Decision.of(Verdict.OVERLOADED));
            }
        });
    }

    /** Nobody waits longer than the timeout: half of it for a batch, and the rest for the batch's answer. */
    private Mono<Void> process(List<Waiting> arrivals) {
        long now = System.nanoTime();
        var inTime = arrivals.stream()
                .collect(Collectors.partitioningBy(it -> now - it.sinceNanos() < timeout.toNanos() / 2));
        requireNonNull(inTime.get(false)).forEach(late -> late.answer(Decision.of(Verdict.OVERLOADED)));
        List<Waiting> batch = requireNonNull(inTime.get(true));
        if (batch.isEmpty()) {
            return Mono.empty();
        }
        long deadline = batch.getFirst().sinceNanos() + timeout.toNanos();
        var buckets = batch.stream()
                .map(purchase -> "purchase:" + purchase.attempt().buyerId())
                .toList();
        return limiter.take(limit, buckets)
                .map(waits -> admit(batch, waits))
                .filter(bySale -> !bySale.isEmpty())
                .flatMap(bySale -> decide(bySale, deadline))
                .onErrorResume(failure -> {
                    outages.warn("Purchases have no known outcome", failure);
                    // A sink takes only its first answer, so those who have one keep it.
                    batch.forEach(purchase -> purchase.answer(Decision.of(Verdict.UNKNOWN)));
                    return Mono.empty();
                });
    }

    /** Refuses those who are over their rate, and sorts the rest by sale. */
    private Map<Long, List<Waiting>> admit(List<Waiting> batch, List<Duration> waits) {
        var bySale = new LinkedHashMap<Long, List<Waiting>>();
        for (int i = 0; i < batch.size(); i++) {
            Waiting purchase = batch.get(i);
            if (!waits.get(i).isZero()) {
                purchase.buyer().success(Reply.rateLimited(waits.get(i)));
            } else {
                bySale.computeIfAbsent(purchase.saleId(), _ -> new ArrayList<>())
                        .add(purchase);
            }
        }
        return bySale;
    }

    private Mono<Void> decide(Map<Long, List<Waiting>> bySale, long deadlineNanos) {
        long askedAt = System.nanoTime();
        var batches = new ArrayList<SaleBatch>();
        var handlers = new ArrayList<Consumer<Decisions>>();
        bySale.forEach((saleId, purchases) -> {
            Leases.Held known = leases.latest(saleId);
            batches.add(new SaleBatch(
                    saleId,
                    purchases.stream().map(Waiting::attempt).toList(),
                    known == null ? null : known.holdersVersion()));
            handlers.add(reply -> {
                if (reply.lease() != null) {
                    leases.accept(saleId, reply.lease(), askedAt, known);
                }
                for (int i = 0; i < purchases.size(); i++) {
                    purchases.get(i).answer(reply.decisions().get(i));
                }
            });
        });
        return seckill.decide(batches, deadlineNanos)
                .doOnNext(replies -> {
                    for (int i = 0; i < handlers.size(); i++) {
                        handlers.get(i).accept(replies.get(i));
                    }
                })
                .then();
    }
}
