package dev.stampede.cli.checker;

import static dev.stampede.cli.checker.MadeUpRun.CART;
import static dev.stampede.cli.checker.MadeUpRun.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Request;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShelfCheckTest {
    private final MadeUpRun run = new MadeUpRun();

    @ParameterizedTest
    @ValueSource(ints = {-1, 1})
    void aUnitOfTheInventoryIsCountedOnceThroughCheckoutCancelAndRefund(int miscount) {
        run.winsIn(CART, 2000, "alice", "a", "unpaid");
        run.winsIn(CART, 2000, "bob", "b", "cancelled");
        run.cancels(2500, "bob", "b");
        run.paysIn(CART, 2000, "carol", "c", "refunded");
        run.admin(3000, Action.REFUND, "c");
        assertThat(run.breaches()).isEmpty();

        run.extraInInventory = miscount;
        assertBreach("its stock and imports come to [10]");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void anImportThatSucceededAtARepeatCountsExactlyOnce(int added) {
        Request sheet = run.about(Request.ADMIN, Action.IMPORT, "7");
        run.add(2000, sheet, refusal(503, "unavailable"));
        run.add(3000, sheet, MadeUpRun.OK);
        run.extraInInventory = 5;
        assertThat(run.breaches()).isEmpty();

        run.extraInInventory = added;
        assertBreach("come to [15]");
    }

    @Test
    void anImportThatWasRefusedAtOnceAddsNothing() {
        run.add(2000, run.about(Request.ADMIN, Action.IMPORT, "7"), refusal(400, "invalid_request"));
        run.extraInInventory = 5;

        assertBreach("come to [10]");
    }

    @Test
    void anImportThatWasRefusedAtARepeatCountsWholeOrNotAtAll() {
        Request sheet = run.about(Request.ADMIN, Action.IMPORT, "7");
        run.add(2000, sheet, refusal(503, "unavailable"));
        run.add(3000, sheet, refusal(400, "invalid_request"));
        assertThat(run.breaches()).isEmpty();
        run.extraInInventory = 5;
        assertThat(run.breaches()).isEmpty();

        run.extraInInventory = 4;
        assertBreach("come to [10, 15]");
    }

    @Test
    void aShippedUnitComesBackOnlyWhenTheAdminSaysSo() {
        shipAndRefund();
        run.stores("a", /* shipped= */ true, /* gone= */ true);
        assertThat(run.breaches()).isEmpty();

        run.stores("a", /* shipped= */ true, /* gone= */ false);
        assertBreach("its units came back though the admin never said so");

        run.admin(5000, Action.RESTOCK, "a");
        assertThat(run.breaches()).isEmpty();
    }

    @Test
    void aShippedUnitMustNotBeSoldAgainBeforeTheAdminSaysSo() {
        run.stock = 1;
        shipAndRefund();
        run.stores("a", /* shipped= */ true, /* gone= */ false);
        run.wins(4500, "bob", "b", "unpaid");
        run.admin(5000, Action.RESTOCK, "a");

        assertThat(run.broken()).containsExactly(Promise.NO_OVERSELL);
    }

    @Test
    void aUnitThatTheAdminRestocksMustComeBack() {
        shipAndRefund();
        run.admin(5000, Action.RESTOCK, "a");
        run.stores("a", /* shipped= */ true, /* gone= */ true);

        assertBreach("its units did not come back");
    }

    @Test
    void aRefundBeforeShippingGivesTheUnitBack() {
        run.pays(2000, "alice", "a", "refunded");
        run.admin(4000, Action.REFUND, "a");
        run.stores("a", /* shipped= */ false, /* gone= */ true);

        assertBreach("its units did not come back");
    }

    @Test
    void aShipmentThatWasConfirmedMustLast() {
        shipAndRefund();

        assertBreach("has lost its shipment");
    }

    private void shipAndRefund() {
        run.pays(2000, "alice", "a", "refunded");
        run.admin(3000, Action.SHIP, "a");
        run.admin(4000, Action.REFUND, "a");
    }

    private void assertBreach(String what) {
        assertThat(run.breaches()).singleElement().satisfies(breach -> {
            assertThat(breach.promise()).isEqualTo(Promise.ONLY_WHAT_IS_ON_THE_SHELF);
            assertThat(breach.what()).contains(what);
            assertThat(run.history.where(breach.proof())).isNotEmpty();
        });
    }
}
