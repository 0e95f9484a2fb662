package dev.stampede.gateway.limit;

import dev.stampede.common.api.Problem;
import dev.stampede.common.purchase.Purchase;
import dev.stampede.common.purchase.PurchaseResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The rate limit on each buyer's purchases, applied to a whole batch with one call to Redis. */
@Component
public class PurchaseLimiter {
    private final RateLimiter limiter;
    private final Limit limit;

    PurchaseLimiter(RateLimiter limiter, Limits limits) {
        this.limiter = limiter;
        this.limit = limits.purchase();
    }

    /** Refuses the purchases that are over their buyer's rate, and lets {@code decide} answer the rest. Results are by id. */
    public Mono<Map<String, PurchaseResult>> limit(
            List<Purchase> purchases, Function<List<Purchase>, Mono<Map<String, PurchaseResult>>> decide) {
        var buckets = purchases.stream()
                .map(purchase -> "purchase:" + purchase.buyerId())
                .toList();
        return limiter.take(limit, buckets).flatMap(waits -> {
            var results = new HashMap<String, PurchaseResult>();
            var allowed = new ArrayList<Purchase>();
            for (int i = 0; i < purchases.size(); i++) {
                if (waits.get(i).isZero()) {
                    allowed.add(purchases.get(i));
                } else {
                    results.put(purchases.get(i).id(), tooFast(waits.get(i)));
                }
            }
            if (allowed.isEmpty()) {
                return Mono.just(results);
            }
            return decide.apply(allowed).map(decided -> {
                results.putAll(decided);
                return results;
            });
        });
    }

    private static PurchaseResult tooFast(Duration wait) {
        Problem problem = RateLimiter.refusal();
        return new PurchaseResult.Refused(
                429, problem.code(), problem.detail(), null, RateLimiter.retryAfterSeconds(wait));
    }
}
