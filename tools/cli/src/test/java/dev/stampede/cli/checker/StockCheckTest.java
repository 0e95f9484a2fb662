package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.MadeUpSoak.about;
import static dev.stampede.cli.soak.check.MadeUpSoak.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.soak.history.Action;
import org.junit.jupiter.api.Test;

class StockCheckTest {
    private final MadeUpSoak soak = new MadeUpSoak();

    @Test
    void aUnitMayBeSoldAgainAsSoonAsItsCancellationIsAskedFor() {
        soak.stock = 1;
        soak.wins(2000, "alice", "a", "CANCELLED", "1");
        soak.add(3000, about("alice", Action.CANCEL, "a"), refusal(503, "unavailable"));
        soak.wins(3100, "bob", "b", "UNPAID", "1");
        soak.cancels(5000, "alice", "a");
        assertThat(soak.breaches()).isEmpty();
    }

    @Test
    void anOversellIsFoundEvenIfACancellationLaterHidesIt() {
        soak.stock = 1;
        soak.wins(2000, "alice", "a", "CANCELLED");
        soak.wins(2500, "bob", "b", "UNPAID");
        soak.cancels(3000, "alice", "a");
        assertThat(soak.broken()).containsExactly(Promise.NO_OVERSELL);
    }

    @Test
    void aSerialThatTwoHoldIsAnOversell() {
        soak.wins(2000, "alice", "a", "UNPAID", "1");
        soak.wins(2500, "bob", "b", "UNPAID", "1");
        assertThat(soak.broken()).containsExactly(Promise.NO_OVERSELL);
    }

    @Test
    void theUnitsOfASaleMustAddUp() {
        soak.extraOnSale = 1;
        assertThat(soak.broken()).containsExactly(Promise.NO_OVERSELL);
        soak.extraOnSale = -1;
        assertThat(soak.broken()).containsExactly(Promise.NO_UNDERSELL);
    }

    @Test
    void theUnitsOfTheInventoryMustAddUp() {
        soak.extraInInventory = -1;
        assertThat(soak.broken()).containsExactly(Promise.NO_UNDERSELL);
    }

    @Test
    void aBuyerPastTheLimitIsFoundEvenIfTheOrdersHaveExpired() {
        soak.wins(2000, "alice", "a", "EXPIRED");
        soak.wins(2500, "alice", "b", "EXPIRED");
        assertThat(soak.breaches()).singleElement().satisfies(breach -> {
            assertThat(breach.promise()).isEqualTo(Promise.LIMITS_HOLD);
            assertThat(breach.buyerIds()).containsExactly("alice");
        });
    }
}
