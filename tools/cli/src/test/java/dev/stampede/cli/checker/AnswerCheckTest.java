package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.MadeUpSoak.SALE;
import static dev.stampede.cli.soak.check.MadeUpSoak.purchase;
import static dev.stampede.cli.soak.check.MadeUpSoak.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AnswerCheckTest {
    private final MadeUpSoak soak = new MadeUpSoak();

    @Test
    void onlyALoserMayBeToldSoldOut() {
        soak.stock = 1;
        soak.wins(2000, "alice", "a", "UNPAID");
        soak.add(3000, purchase("bob", "b"), refusal(409, "sold_out"));
        assertThat(soak.breaches()).isEmpty();
        soak.add(3000, purchase("alice", "again"), refusal(409, "sold_out"));
        assertFalseAnswer("the buyer had won");
    }

    @Test
    void aRepeatOfAPurchaseThatWonMustNotBeRefused() {
        soak.add(2000, purchase("alice", "a"), refusal(503, "unavailable"));
        soak.add(3000, purchase("alice", "a"), refusal(409, "limit_reached"));
        soak.order(4000, SALE, "alice", "a", "UNPAID");
        assertFalseAnswer("that purchase became an order");
    }

    @Test
    void aSaleWithEnoughStockIsNotSoldOut() {
        soak.add(3000, purchase("bob", "b"), refusal(409, "sold_out"));
        assertFalseAnswer("the stock was enough");
    }

    @Test
    void aBuyerWithNothingHasNotReachedTheLimit() {
        soak.add(3000, purchase("bob", "b"), refusal(409, "limit_reached"));
        assertFalseAnswer("never held that much");
    }

    @Test
    void anOpenSaleHasStarted() {
        soak.add(3000, purchase("bob", "b"), refusal(409, "not_started"));
        assertFalseAnswer("the sale had started");
    }

    @Test
    void aCancellationMustNotBeUndone() {
        soak.wins(2000, "alice", "a", "UNPAID");
        soak.cancels(3000, "alice", "a");
        assertFalseAnswer("the order is UNPAID");
    }

    @Test
    void aBuyerWhoLeftTheLineGetsNoOrder() {
        soak.joins(2000, "alice", "a");
        soak.leaves(3000, "alice", "a");
        soak.isServed(4000, "alice", "a", false);
        assertFalseAnswer("the ticket became an order");
    }

    @Test
    void aServerErrorIsNoAnswer() {
        soak.add(3000, purchase("bob", "b"), refusal(500, "internal"));
        assertFalseAnswer("no such answer");
    }

    @Test
    void aServerErrorCountsEvenIfNoBuyerWaitedForIt() {
        soak.internalErrors.add("order-1.log: java.io.IOException");
        assertFalseAnswer("order-1.log");
    }

    private void assertFalseAnswer(String why) {
        assertThat(soak.breaches()).singleElement().satisfies(breach -> {
            assertThat(breach.promise()).isEqualTo(Promise.ANSWERS_ARE_TRUE);
            assertThat(breach.what()).contains(why);
        });
    }
}
