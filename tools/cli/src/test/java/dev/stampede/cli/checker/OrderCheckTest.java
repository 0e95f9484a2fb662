package dev.stampede.cli.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.crowd.Buyer;
import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.http.Reply;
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
        accepted("alice", "1");
        accepted("bob", "2");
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
                .containsExactly("buyer bob has order 3, but got no 202 for it");
    }

    @Test
    void anOrderForTooManyUnitsIsCaught() {
        assertThat(problems(ALICES, order("2", "bob", 2))).hasSize(1);
    }

    @Test
    void anOrderWithoutA202IsCaught() {
        assertThat(problems(ALICES, BOBS, order("3", "carol")))
                .containsExactly("buyer carol has order 3, but got no 202 for it");
    }

    @Test
    void swappedOwnersAreCaught() {
        assertThat(problems(order("1", "bob"), order("2", "alice"))).hasSize(4);
    }

    @Test
    void oneTicketGivenToTwoBuyersIsCaught() {
        accepted("carol", "2");

        assertThat(problems(ALICES, BOBS)).hasSize(1);
    }

    @Test
    void anUnknownOutcomeExcusesOneOrderAtMost() {
        answered("carol", 503, "{}");

        assertThat(problems(ALICES, BOBS)).isEmpty();
        assertThat(problems(ALICES, BOBS, order("3", "carol"))).isEmpty();
        assertThat(problems(ALICES, BOBS, order("3", "carol"), order("4", "carol")))
                .hasSize(1);
    }

    @Test
    void sellingTooManyOrTooFewIsCaughtThoughEvery202WasKept() {
        answered("carol", 409, "{\"code\":\"sold_out\"}");

        assertThat(receipts.problemsWith(List.of(ALICES, BOBS), 1, 1)).containsExactly("expected 1 orders, found 2");
        assertThat(receipts.problemsWith(List.of(ALICES, BOBS), 3, 3)).containsExactly("expected 3 orders, found 2");
    }

    @Test
    void unitsFromARestockMayBeSoldOrNot() {
        answered("carol", 409, "{\"code\":\"sold_out\"}");

        assertThat(receipts.problemsWith(List.of(ALICES, BOBS), 1, 2)).isEmpty();
        assertThat(receipts.problemsWith(List.of(ALICES, BOBS), 2, 50)).isEmpty();
        assertThat(receipts.problemsWith(List.of(ALICES, BOBS), 3, 50)).containsExactly("expected 3 orders, found 2");
    }

    @Test
    void aBuyerWithTwo202sNeedsTwoOrders() {
        accepted("bob", "3");

        assertThat(problems(ALICES, BOBS, order("3", "bob"))).isEmpty();
        assertThat(problems(ALICES, BOBS)).hasSize(1);
    }

    @Test
    void oneTicketGivenForTwoPurchasesOfABuyerIsCaught() {
        accepted("bob", "2");

        assertThat(problems(ALICES, BOBS)).hasSize(1);
    }

    private void accepted(String buyerId, String ticketId) {
        answered(buyerId, 202, "{\"id\":\"" + ticketId + "\"}");
    }

    private void answered(String buyerId, int status, String json) {
        Reply reply = Reply.of(status, null, json.getBytes(UTF_8));
        receipts.add(new Purchase("7", new Buyer(buyerId, "token", Instant.MAX), reply, 1, 0, 0, 0));
    }

    /** Leaves out the number of orders, which has tests of its own. */
    private List<String> problems(Order... orders) {
        return receipts.problemsWith(List.of(orders), 0, 100).stream()
                .filter(problem -> !problem.startsWith("expected"))
                .toList();
    }

    private static Order order(String id, String buyerId) {
        return order(id, buyerId, 1);
    }

    private static Order order(String id, String buyerId, int units) {
        return new Order(id, buyerId, units, 100, "unpaid", Instant.EPOCH, Instant.MAX);
    }
}
