package dev.stampede.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.shop.Order;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReceiptsTest {
    private static final Order ALICES = order("1", "alice");
    private static final Order BOBS = order("2", "bob");

    private final Receipts receipts = new Receipts();

    @BeforeEach
    void aliceAndBobWereAccepted() {
        receipts.accepted("alice", "1");
        receipts.accepted("bob", "2");
    }

    @Test
    void oneOrderForEach202Holds() {
        assertThat(problems(ALICES, BOBS)).isEmpty();
    }

    @Test
    void aMissingOrderIsCaught() {
        assertThat(problems(ALICES)).containsExactly("buyer bob got 202 with ticket 2, but has no such order");
    }

    @Test
    void aDoubledOrderIsCaught() {
        assertThat(problems(ALICES, BOBS, order("3", "bob")))
                .containsExactly("buyer bob asked for 1 unit, but has 2 in 2 order(s)");
    }

    @Test
    void anOrderForTooManyUnitsIsCaught() {
        assertThat(problems(ALICES, order("2", "bob", 2))).hasSize(1);
    }

    @Test
    void anOrderWithoutA202IsCaught() {
        assertThat(problems(ALICES, BOBS, order("3", "carol")))
                .containsExactly("buyer carol has order 3, but got no 202");
    }

    @Test
    void swappedOwnersAreCaught() {
        assertThat(problems(order("1", "bob"), order("2", "alice"))).hasSize(2);
    }

    @Test
    void oneTicketGivenToTwoBuyersIsCaught() {
        receipts.accepted("carol", "2");

        assertThat(problems(ALICES, BOBS)).hasSize(1);
    }

    @Test
    void anUnknownOutcomeExcusesOneOrderAtMost() {
        receipts.unknown("carol");

        assertThat(problems(ALICES, BOBS)).isEmpty();
        assertThat(problems(ALICES, BOBS, order("3", "carol"))).isEmpty();
        assertThat(problems(ALICES, BOBS, order("3", "carol"), order("4", "carol")))
                .hasSize(1);
    }

    @Test
    void sellingTooManyOrTooFewIsCaughtThoughEvery202WasKept() {
        assertThat(receipts.problemsWith(List.of(ALICES, BOBS), 1)).containsExactly("expected 1 orders, found 2");
        assertThat(receipts.problemsWith(List.of(ALICES, BOBS), 3)).containsExactly("expected 3 orders, found 2");
    }

    private List<String> problems(Order... orders) {
        return receipts.problemsWith(List.of(orders), orders.length);
    }

    private static Order order(String id, String buyerId) {
        return order(id, buyerId, 1);
    }

    private static Order order(String id, String buyerId, int units) {
        return new Order(id, buyerId, units, 100, "unpaid", Instant.EPOCH, Instant.MAX);
    }
}
