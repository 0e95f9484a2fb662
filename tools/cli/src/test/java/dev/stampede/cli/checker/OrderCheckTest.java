package dev.stampede.cli.checker;

import static dev.stampede.cli.checker.MadeUpRun.CART;
import static dev.stampede.cli.checker.MadeUpRun.SALE;
import static dev.stampede.cli.checker.MadeUpRun.refusal;
import static dev.stampede.cli.checker.MadeUpRun.success;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Request;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderCheckTest {
    private final MadeUpRun run = new MadeUpRun();

    @BeforeEach
    void aliceHasWon() {
        run.stock = 10;
        run.wins(2000, "alice", "a", "unpaid");
        assertThat(run.breaches()).isEmpty();
    }

    @Test
    void aReservedTicketMustHaveAnOrder() {
        run.orders.clear();

        assertBreach("buyer alice was given a, but has no such order");
    }

    @Test
    void anOrderMustHaveBeenAskedFor() {
        run.order(2100, SALE, "bob", "b", "unpaid");

        assertBreach("buyer bob has order b, but was never told of it");
    }

    @Test
    void anOrderMustBeItsBuyers() {
        run.order(2100, SALE, "bob", "a", "unpaid");

        assertBreach("order a is not what buyer alice asked for");
    }

    @Test
    void anOrderMustHaveTheUnitsThatWereAskedFor() {
        run.add(3000, new Request("bob", Action.BUY, SALE, "", 2, 99, 3000), success("b", "reserved"));
        run.order(3100, SALE, "bob", "b", "unpaid");

        assertBreach("order b is not what buyer bob asked for");
    }

    @ParameterizedTest
    @ValueSource(strings = {"alice", "bob"})
    void oneTicketMustNotAnswerTwoPurchases(String buyerId) {
        run.add(3000, run.purchase(buyerId, "again"), success("a", "reserved"));

        assertBreach("a was given for two different requests");
    }

    @Test
    void anUnknownOutcomeExcusesOneOrderAtMost() {
        run.history.addUnknownOutcome("carol", SALE);
        assertThat(run.breaches()).isEmpty();
        run.order(3000, SALE, "carol", "c", "expired");
        assertThat(run.breaches()).isEmpty();

        run.order(30_000, SALE, "carol", "d", "unpaid");
        assertThat(run.broken()).containsExactly(Promise.ACCEPTED_IS_KEPT);
    }

    @Test
    void aRepeatedCheckoutMustNotMakeASecondOrder() {
        Request checkout = run.about("bob", Action.CHECK_OUT, "");
        run.add(2000, checkout, refusal(503, "unavailable"));
        run.add(3000, checkout, success("c", "unpaid"));
        run.order(3005, CART, "bob", "c", "unpaid");
        assertThat(run.breaches()).isEmpty();

        run.order(2005, CART, "bob", "b", "unpaid");
        assertBreach("buyer bob has order b, but was never told of it");
    }

    private void assertBreach(String what) {
        assertThat(run.breaches()).extracting(Breach::what).containsExactly(what);
        assertThat(run.broken()).containsExactly(Promise.ACCEPTED_IS_KEPT);
    }
}
