package dev.stampede.gateway.limit;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Ids;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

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
    void aCalmPurchaseStillCostsItsTokenAtEveryGateway() {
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

    private PurchaseLimiter gateway() {
        return new PurchaseLimiter(limiters.connect(), LIMITS);
    }

    /** The status of each purchase of one batch. */
    private static List<Integer> buy(PurchaseLimiter gateway, long buyerId, int times) {
        List<Purchase> batch = Stream.generate(Ids::newTimeId)
                .map(id -> new Purchase(id, 1, buyerId, id, 1, false, null, null))
                .limit(times)
                .toList();
        var results = gateway.limit(
                        batch,
                        allowed ->
                                Mono.just(allowed.stream().collect(toMap(Purchase::id, PurchaseLimiterTest::accept))))
                .block();
        return batch.stream()
                .map(purchase -> results.get(purchase.id()) instanceof PurchaseResult.Refused no ? no.status() : 202)
                .toList();
    }

    private static PurchaseResult accept(Purchase purchase) {
        return new PurchaseResult.Accepted(Ticket.reserved(purchase, null), 0);
    }
}
