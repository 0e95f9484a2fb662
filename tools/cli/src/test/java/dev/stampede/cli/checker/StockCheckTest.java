package dev.stampede.cli.checker;

import static dev.stampede.cli.checker.MadeUpRun.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.history.Action;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StockCheckTest {
    private final MadeUpRun run = new MadeUpRun();

    @Test
    void aUnitMayBeSoldAgainAsSoonAsItsCancellationIsAskedFor() {
        run.stock = 1;
        run.wins(2000, "alice", "a", "cancelled", "1");
        run.add(3000, run.about("alice", Action.CANCEL, "a"), refusal(503, "unavailable"));
        run.wins(3100, "bob", "b", "unpaid", "1");
        run.cancels(5000, "alice", "a");
        assertThat(run.breaches()).isEmpty();
    }

    @Test
    void anOversellIsFoundEvenIfACancellationLaterHidesIt() {
        run.stock = 1;
        run.wins(2000, "alice", "a", "cancelled");
        run.wins(2500, "bob", "b", "unpaid");
        run.cancels(3000, "alice", "a");
        assertThat(run.broken()).containsExactly(Promise.NO_OVERSELL);
    }

    @Test
    void aSerialThatTwoHoldIsAnOversell() {
        run.wins(2000, "alice", "a", "unpaid", "1");
        run.wins(2500, "bob", "b", "unpaid", "1");
        assertThat(run.broken()).containsExactly(Promise.NO_OVERSELL);
    }

    @Test
    void theUnitsOfASaleMustAddUp() {
        run.extraOnSale = 1;
        assertThat(run.broken()).containsExactly(Promise.NO_OVERSELL);
        run.extraOnSale = -1;
        assertThat(run.broken()).containsExactly(Promise.NO_UNDERSELL);
    }

    @Test
    void aBuyerPastTheLimitIsFoundEvenIfTheOrdersHaveExpired() {
        run.wins(2000, "alice", "a", "expired");
        run.wins(2500, "alice", "b", "expired");
        assertThat(run.breaches()).singleElement().satisfies(breach -> {
            assertThat(breach.promise()).isEqualTo(Promise.LIMITS_HOLD);
            assertThat(run.history.where(breach.proof())).hasSize(2);
        });
    }

    @Test
    void sizesShareOneLimit() {
        run.wins(2000, "alice", "a", "unpaid");
        run.winsIn(MadeUpRun.OTHER_SIZE, 2500, "alice", "b", "unpaid");

        assertThat(run.broken()).containsExactly(Promise.LIMITS_HOLD);
    }

    @ParameterizedTest
    @CsvSource({"22019, true", "22020, false"})
    void aUnitIsBackNoSoonerThanItsDeadline(long soldAgainAt, boolean isOversold) {
        run.stock = 1;
        run.wins(2000, "alice", "a", "expired");
        run.wins(soldAgainAt - 10, "bob", "b", "unpaid");

        assertThat(run.broken().contains(Promise.NO_OVERSELL)).isEqualTo(isOversold);
    }

    @Test
    void oneExpiryExplainsOnlyOneOrder() {
        run.stock = 1;
        run.wins(2000, "alice", "a", "expired");
        run.wins(30_000, "bob", "b", "expired");
        run.wins(31_000, "carol", "c", "expired");

        assertThat(run.broken()).containsExactly(Promise.NO_OVERSELL);
    }
}
