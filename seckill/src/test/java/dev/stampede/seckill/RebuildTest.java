package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Ids;
import dev.stampede.common.handover.Outcome;
import dev.stampede.common.handover.Reservation;
import dev.stampede.common.handover.StoredTicket;
import dev.stampede.common.purchase.Attempt;
import dev.stampede.common.purchase.Verdict;
import dev.stampede.seckill.loading.Rebuild;
import dev.stampede.seckill.sale.StockMode;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RebuildTest {

    private static final long ALICE = 1;
    private static final long BOB = 2;

    private final SaleInRedis sale = new SaleInRedis(StockMode.TOKENS, 2, 1, SaleInRedis.NO_LEASE);
    private final StoredTicket alices =
            new StoredTicket(new Reservation(Ids.newTimeId(), ALICE, "key", 1, List.of(1)), true);

    @Test
    void aSaleGivesNoVerdictUntilItsRebuildHasFinished() {
        assertThat(sale.decide(Attempt.of(BOB, "key", 1, false))).isEmpty();
        Rebuild rebuild = sale.begin(0).orElseThrow();
        assertThat(sale.decide(Attempt.of(BOB, "key", 1, false))).isEmpty();

        sale.complete(rebuild, alices);

        assertThat(sale.buy(BOB).ticket().serials()).containsExactly(2);
        assertThat(sale.buy(ALICE).verdict()).isEqualTo(Verdict.LIMIT_REACHED);
    }

    @Test
    void aRebuiltSaleWaitsForTheLeasesThatRedisForgot() {
        Rebuild rebuild = sale.begin(0).orElseThrow();
        rebuild.finish(sale.row(), Duration.ofMinutes(10));
        assertThat(sale.decide(Attempt.of(BOB, "key", 1, false))).isEmpty();
    }

    @Test
    void aLoaderThatWakesLateLeavesALoadedSaleAlone() {
        sale.load();
        assertThat(sale.begin(0)).isEmpty();
        assertThat(sale.begin(sale.live().epoch())).isEmpty();
    }

    @Test
    void anOvertakenRebuildInstallsNothing() {
        Rebuild paused = sale.begin(0).orElseThrow();
        Rebuild newer = sale.begin(0).orElseThrow();

        assertThat(paused.addTokens(sale.row())).isFalse();
        assertThat(paused.finish(sale.row(), Duration.ZERO)).isFalse();
        assertThat(sale.complete(newer, alices)).isTrue();
        assertThat(sale.complete(paused)).isFalse();

        assertThat(newer.epoch()).isGreaterThan(paused.epoch());
        assertThat(sale.live().available()).isEqualTo(1);
    }

    @Test
    void aRebuildWhoseWorkWasWipedDoesNotFinish() {
        Rebuild rebuild = sale.begin(0).orElseThrow();
        rebuild.addTickets(List.of(alices));
        sale.wipe();
        assertThat(rebuild.finish(sale.row(), Duration.ZERO)).isFalse();
    }

    @Test
    void aStepThatIsSentTwiceCountsOnce() {
        Rebuild rebuild = sale.begin(0).orElseThrow();
        rebuild.addTickets(List.of(alices));
        rebuild.addTokens(sale.row());

        sale.complete(rebuild, alices);

        assertThat(sale.live().available()).isEqualTo(1);
        sale.report(alices.reservation().id(), Outcome.RELEASED, 0);
        assertThat(sale.buy(ALICE).verdict()).isEqualTo(Verdict.ACCEPTED);
    }

    @Test
    void aCancellationDuringARebuildWaitsForItAndThenReturnsTheUnit() {
        Rebuild rebuild = sale.begin(0).orElseThrow();
        rebuild.addTickets(List.of(alices));
        assertThat(sale.report(alices.reservation().id(), Outcome.RELEASED, rebuild.epoch()))
                .isFalse();

        sale.complete(rebuild);

        assertThat(sale.report(alices.reservation().id(), Outcome.RELEASED, rebuild.epoch()))
                .isTrue();
        assertThat(sale.live().available()).isEqualTo(2);
    }

    @Test
    void aRedisThatIsBehindTheLedgerTakesNoOutcomeAndIsRebuiltPastIt() {
        sale.load(alices);
        long ledgerEpoch = sale.live().epoch() + Duration.ofDays(1).toMillis();

        assertThat(sale.report(alices.reservation().id(), Outcome.RELEASED, ledgerEpoch))
                .isFalse();
        assertThat(sale.begin(ledgerEpoch).orElseThrow().epoch()).isGreaterThan(ledgerEpoch);
    }
}
