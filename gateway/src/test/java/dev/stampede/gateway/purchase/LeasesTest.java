package dev.stampede.gateway.purchase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.purchase.Holders;
import dev.stampede.common.purchase.Lease;
import dev.stampede.common.purchase.PurchaseRequest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeasesTest {

    private static final long SALE = 7;
    private static final long WINNER = 1;
    private static final long STRANGER = 2;
    private static final long TEN_MINUTES = Duration.ofMinutes(10).toMillis();

    private final Leases leases = new Leases();
    private final Lease lease =
            new Lease(TEN_MINUTES, 2, "v1", Holders.of(List.of(WINNER)).toBytes());

    @Test
    void onlyAnAnswerThatRedisWouldGiveComesFromMemory() {
        leases.accept(SALE, lease, System.nanoTime(), null);

        assertThat(leases.isSoldOutFor(SALE, STRANGER, PurchaseRequest.DEFAULT)).isTrue();
        assertThat(leases.isSoldOutFor(SALE, STRANGER, new PurchaseRequest(2, false)))
                .isTrue();
        assertThat(leases.isSoldOutFor(SALE, WINNER, PurchaseRequest.DEFAULT))
                .as("a holder")
                .isFalse();
        assertThat(leases.isSoldOutFor(SALE, STRANGER, new PurchaseRequest(3, false)))
                .as("past the limit")
                .isFalse();
        assertThat(leases.isSoldOutFor(SALE, STRANGER, new PurchaseRequest(1, true)))
                .as("would wait")
                .isFalse();
        assertThat(leases.isSoldOutFor(SALE + 1, STRANGER, PurchaseRequest.DEFAULT))
                .as("another sale")
                .isFalse();
    }

    @Test
    void aLeaseThatArrivesLateHasAlreadyRunOut() {
        leases.accept(SALE, lease, System.nanoTime() - Duration.ofMinutes(11).toNanos(), null);
        assertThat(leases.isSoldOutFor(SALE, STRANGER, PurchaseRequest.DEFAULT)).isFalse();
    }

    @Test
    void aRenewalKeepsTheFilterThatItsBatchNamedThoughAnotherCameBetween() {
        leases.accept(SALE, lease, System.nanoTime(), null);
        Leases.Held known = leases.latest(SALE);
        leases.accept(
                SALE, new Lease(TEN_MINUTES, 2, "v0", Holders.of(List.of()).toBytes()), System.nanoTime(), null);

        leases.accept(SALE, new Lease(TEN_MINUTES, 2, "v1", null), System.nanoTime(), known);

        assertThat(leases.isSoldOutFor(SALE, WINNER, PurchaseRequest.DEFAULT)).isFalse();
        assertThat(leases.isSoldOutFor(SALE, STRANGER, PurchaseRequest.DEFAULT)).isTrue();
    }
}
