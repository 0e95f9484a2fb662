package dev.stampede.gateway.limit;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Ids;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PurchaseLimiterTest {
    private static final Limits LIMITS = new Limits(null, new Limit(0.01, 3), null, null, Duration.ofSeconds(3));
    private static final AtomicLong BUYERS = new AtomicLong();

    private final RateLimiters limiters = new RateLimiters();
    private final long buyer = BUYERS.incrementAndGet();

    @AfterEach
    void cleanUp() {
        limiters.close();
    }

    @Test
    void aFastBuyerGetsTheCapacityAndNoMore() {
        PurchaseLimiter gateway = gateway();
        assertThat(buy(gateway, buyer, 5)).containsExactly(202, 202, 202, 429, 429);
        assertThat(buy(gateway, buyer, 1)).containsExactly(429);
        assertThat(buy(gateway, BUYERS.incrementAndGet(), 1)).containsExactly(202);
    }

    @Test
    void aCalmPurchaseStillCostsItsPermitAtEveryGateway() {
        PurchaseLimiter first = gateway();
        assertThat(buy(first, buyer, 1)).containsExactly(202);
        first.takeOwedPermits();

        assertThat(buy(gateway(), buyer, 3)).containsExactly(202, 202, 429);
    }

    @Test
    void anEmptyBucketLetsOnePurchaseThroughAnotherGateway() {
        assertThat(buy(gateway(), buyer, 4)).containsExactly(202, 202, 202, 429);

        PurchaseLimiter second = gateway();
        assertThat(buy(second, buyer, 3)).containsExactly(202, 429, 429);
        assertThat(buy(second, buyer, 1)).containsExactly(429);
    }

    @Test
    void aFloodSharesItsCallsToRedisIsBoundedAndHoldsUpNoCalmBuyer() {
        PurchaseLimiter gateway = gateway();
        long callsBefore = scriptCalls();
        List<CompletableFuture<Integer>> flood;

        // Holding this lock stands for a call to Redis that has not returned yet.
        synchronized (gateway) {
            flood = submit(gateway, buyer, PurchaseLimiter.MAX_QUEUED + 2);
            assertThat(flood.getLast()).isCompletedWithValue(503);
            assertThat(submit(gateway, BUYERS.incrementAndGet(), 1).getFirst()).isCompletedWithValue(202);
        }

        assertThat(flood.stream().collect(groupingBy(CompletableFuture::join, counting())))
                .isEqualTo(Map.of(202, 3L, 429, PurchaseLimiter.MAX_QUEUED - 2L, 503, 1L));
        assertThat(scriptCalls() - callsBefore).isOne();
    }

    private static long scriptCalls() {
        return Pattern.compile("cmdstat_evalsha:calls=(\\d+)")
                .matcher(TestRedis.SHARED.commands().info("commandstats"))
                .results()
                .mapToLong(calls -> Long.parseLong(calls.group(1)))
                .sum();
    }

    private PurchaseLimiter gateway() {
        return new PurchaseLimiter(limiters.connect(), LIMITS);
    }

    /** The status of each of several purchases that are sent together. */
    private static List<Integer> buy(PurchaseLimiter gateway, long buyerId, int times) {
        return submit(gateway, buyerId, times).stream()
                .map(CompletableFuture::join)
                .toList();
    }

    private static List<CompletableFuture<Integer>> submit(PurchaseLimiter gateway, long buyerId, int times) {
        return Stream.generate(Ids::newTimeId)
                .limit(times)
                .map(id -> new Purchase(id, 1, buyerId, id, 1, false, null, null))
                .map(purchase -> gateway.filter(purchase, allowed -> completedFuture(accept(allowed)))
                        .thenApply(result -> result instanceof PurchaseResult.Refused no ? no.status() : 202))
                .toList();
    }

    private static PurchaseResult accept(Purchase purchase) {
        return new PurchaseResult.Accepted(Ticket.reserved(purchase, null), 0);
    }
}
