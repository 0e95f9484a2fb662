package dev.stampede.cli.checker;

import static dev.stampede.cli.checker.MadeUpRun.SALE;
import static dev.stampede.cli.checker.MadeUpRun.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.CalmSpell;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.http.Reply;
import java.util.HashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OverloadCheckTest {
    private final MadeUpRun run = new MadeUpRun();

    @BeforeEach
    void aCalmSpellThatHolds() {
        run.stock = 1;
        run.calmSpells.add(new CalmSpell(10_000, 20_000, SALE, "alice"));
        run.wins(10_000, "alice", "a", "cancelled");
        run.cancels(11_000, "alice", "a");
        run.add(11_900, run.purchase("bob", "b"), refusal(409, "sold_out"));
        run.add(11_950, run.purchase("alice", "flood"), refusal(429, "rate_limited"));
        assertThat(run.breaches()).isEmpty();
    }

    @Test
    void aReturnedUnitMustBeOnSaleWithinASecond() {
        run.add(12_100, run.purchase("bob", "c"), refusal(409, "sold_out"));

        assertThat(run.broken()).containsExactly(Promise.ANSWERS_ARE_TRUE);
    }

    @Test
    void aFloodMustBeRefused() {
        run.calmSpells.set(0, new CalmSpell(10_000, 11_940, SALE, "alice"));

        assertThat(run.broken()).containsExactly(Promise.OVERLOAD_IS_REFUSED);
    }

    @Test
    void aSlowAnswerCountsOnlyInACalmSpell() {
        run.history.add(new Exchange(run.purchase("bob", "c"), 1, 2000, 9000, refusal(409, "sold_out")));
        assertThat(run.breaches()).isEmpty();

        run.history.add(new Exchange(run.purchase("bob", "d"), 1, 10_100, 14_000, refusal(409, "sold_out")));
        assertThat(run.broken()).containsExactly(Promise.OVERLOAD_IS_REFUSED);
    }

    @Test
    void oneBuyersFloodMustNotPutOthersOff() {
        run.add(11_960, run.purchase("carol", "c"), refusal(503, "unavailable"));

        assertThat(run.broken()).containsExactly(Promise.NO_BUYER_SLOWS_THE_REST);
    }

    @Test
    void a503MustSayWhenToRetryAlsoDuringFaults() {
        run.add(2000, run.purchase("carol", "c"), Answer.of(Reply.of(503, null, new byte[0])));

        assertThat(run.broken()).containsExactly(Promise.OVERLOAD_IS_REFUSED);
    }

    @Test
    void oneBuyersEndedTicketsMustNotPileUp() {
        var tickets = new HashMap<String, String>();
        for (int i = 0; i < 200; i++) {
            tickets.put("ticket" + i, "left");
        }
        run.add(
                30_000,
                run.about("greedy", Action.LIST_TICKETS, ""),
                new Answer(200, "", "", false, false, false, tickets));

        assertThat(run.broken()).containsExactly(Promise.NO_BUYER_SLOWS_THE_REST);
    }
}
