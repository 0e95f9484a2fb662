package dev.stampede.cli.checker;

import static dev.stampede.cli.checker.MadeUpRun.SALE;
import static dev.stampede.cli.checker.MadeUpRun.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.http.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnswerCheckTest {
    private final MadeUpRun run = new MadeUpRun();

    @Test
    void onlyALoserMayBeToldSoldOut() {
        run.stock = 1;
        run.wins(2000, "alice", "a", "unpaid");
        run.add(3000, run.purchase("bob", "b"), refusal(409, "sold_out"));
        assertThat(run.breaches()).isEmpty();
        run.add(3000, run.purchase("alice", "again"), refusal(409, "sold_out"));
        assertFalseAnswer("the buyer had won");
    }

    @Test
    void aRepeatOfAPurchaseThatWonMustNotBeRefused() {
        run.add(2000, run.purchase("alice", "a"), refusal(503, "unavailable"));
        run.add(3000, run.purchase("alice", "a"), refusal(409, "limit_reached"));
        run.order(4000, SALE, "alice", "a", "unpaid");
        assertThat(run.breaches())
                .extracting(Breach::what)
                .contains("buyer alice has order a, but was never told of it");
    }

    @Test
    void aSaleWithEnoughStockIsNotSoldOut() {
        run.add(3000, run.purchase("bob", "b"), refusal(409, "sold_out"));
        assertFalseAnswer("the stock was enough");
    }

    @Test
    void aBuyerWithNothingHasNotReachedTheLimit() {
        run.add(3000, run.purchase("bob", "b"), refusal(409, "limit_reached"));
        assertFalseAnswer("never held that much");
    }

    @Test
    void anOpenSaleHasStarted() {
        run.add(3000, run.purchase("bob", "b"), refusal(409, "not_started"));
        assertFalseAnswer("the sale had started");
    }

    @Test
    void aCancellationMustNotBeUndone() {
        run.wins(2000, "alice", "a", "unpaid");
        run.cancels(3000, "alice", "a");
        assertFalseAnswer("the order is unpaid");
    }

    @Test
    void aBuyerWhoLeftTheLineGetsNoOrder() {
        run.joins(2000, "alice", "a");
        run.leaves(3000, "alice", "a");
        run.isServed(4000, "alice", "a", false);
        assertFalseAnswer("the ticket became an order");
    }

    @Test
    void aServerErrorIsNoAnswer() {
        run.add(3000, run.purchase("bob", "b"), refusal(500, "internal"));
        assertFalseAnswer("no such answer");
    }

    @Test
    void a502ThatIsNotNginxsIsNoAnswer() {
        run.add(3000, run.purchase("bob", "b"), Answer.of(Reply.of(502, null, new byte[0])));

        assertFalseAnswer("1 purchases were answered http_502");
    }

    @Test
    void onlyABuyerWhomTheAdminHasBlockedIsToldSo() {
        run.add(3000, run.purchase("bob", "b"), refusal(403, "blocked"));
        assertFalseAnswer("answered blocked");

        run.admin(2000, Action.BLOCK, "bob");
        assertThat(run.breaches()).isEmpty();
    }

    @Test
    void aUnitOfAnotherSizeExplainsALimitWithNoTickets() {
        run.winsIn(MadeUpRun.OTHER_SIZE, 2000, "bob", "a", "unpaid");
        run.add(3000, run.purchase("bob", "b"), refusal(409, "limit_reached"));

        assertThat(run.breaches()).isEmpty();
    }

    @Test
    void anEditThatSucceededMustLast() {
        run.add(500, new Request(Request.ADMIN, Action.EDIT_SALE, SALE, "", 7, 1, 500), MadeUpRun.OK);

        assertFalseAnswer("the stock is 2");
    }

    @Test
    void aRefundThatSucceededMustLast() {
        run.pays(2000, "alice", "a", "paid");
        run.admin(3000, Action.REFUND, "a");

        assertFalseAnswer("the order is paid");
    }

    @Test
    void theLogsShowA500ThatNoBuyerWaitedForAndALackOfMemory(@TempDir Path logs) throws IOException {
        Files.writeString(logs.resolve("order-1.log"), "A request failed\njava.io.IOException");
        Files.writeString(logs.resolve("supervisor.log"), "exited: gateway-1 (exit status 3; not expected)");

        assertThat(LogCheck.breachesIn(logs))
                .extracting(Breach::what)
                .containsExactlyInAnyOrder(
                        "a request got a 500 and not a 503, in order-1.log: java.io.IOException",
                        "gateway-1 ran out of memory");
    }

    private void assertFalseAnswer(String why) {
        assertThat(run.breaches()).singleElement().satisfies(breach -> {
            assertThat(breach.promise()).isEqualTo(Promise.ANSWERS_ARE_TRUE);
            assertThat(breach.what()).contains(why);
        });
    }
}
