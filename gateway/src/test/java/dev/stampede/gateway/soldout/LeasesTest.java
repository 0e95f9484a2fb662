package dev.stampede.gateway.soldout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseRequest;
import dev.stampede.contracts.soldout.Holders;
import dev.stampede.contracts.soldout.Lease;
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

        assertThat(isSoldOutFor(SALE, STRANGER, PurchaseRequest.DEFAULT)).isTrue();
        assertThat(isSoldOutFor(SALE, STRANGER, new PurchaseRequest(2, false))).isTrue();
        assertThat(isSoldOutFor(SALE, WINNER, PurchaseRequest.DEFAULT))
                .as("a holder")
                .isFalse();
        assertThat(isSoldOutFor(SALE, STRANGER, new PurchaseRequest(3, false)))
                .as("past the limit")
                .isFalse();
        assertThat(isSoldOutFor(SALE, STRANGER, new PurchaseRequest(1, true)))
                .as("would wait")
                .isFalse();
        assertThat(isSoldOutFor(SALE + 1, STRANGER, PurchaseRequest.DEFAULT))
                .as("another sale")
                .isFalse();
    }

    @Test
    void aLeaseThatArrivesLateHasAlreadyRunOut() {
        leases.accept(SALE, lease, System.nanoTime() - Duration.ofMinutes(11).toNanos(), null);
        assertThat(isSoldOutFor(SALE, STRANGER, PurchaseRequest.DEFAULT)).isFalse();
    }

    @Test
    void aRenewalKeepsTheFilterThatItsRequestNamedThoughAnotherCameBetween() {
        leases.accept(SALE, lease, System.nanoTime(), null);
        Leases.Held known = leases.latest(SALE);
        leases.accept(
                SALE, new Lease(TEN_MINUTES, 2, "v0", Holders.of(List.of()).toBytes()), System.nanoTime(), null);

        leases.accept(SALE, new Lease(TEN_MINUTES, 2, "v1", null), System.nanoTime(), known);

        assertThat(isSoldOutFor(SALE, WINNER, PurchaseRequest.DEFAULT)).isFalse();
        assertThat(isSoldOutFor(SALE, STRANGER, PurchaseRequest.DEFAULT)).isTrue();
    }

    private boolean isSoldOutFor(long saleId, long buyerId, PurchaseRequest body) {
        Leases.Held held = leases.latest(saleId);
        return held != null
                && held.coversNow(
                        new Purchase("id", saleId, buyerId, "key", body.units(), body.wouldWait(), null, null));
    }
}
