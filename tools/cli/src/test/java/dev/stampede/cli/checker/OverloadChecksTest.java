package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.MadeUpSoak.SALE;
import static dev.stampede.cli.soak.check.MadeUpSoak.about;
import static dev.stampede.cli.soak.check.MadeUpSoak.purchase;
import static dev.stampede.cli.soak.check.MadeUpSoak.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Answer;
import dev.stampede.cli.soak.history.CalmSpell;
import dev.stampede.cli.soak.history.Exchange;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OverloadChecksTest {
    private final MadeUpSoak soak = new MadeUpSoak();

    @BeforeEach
    void aCalmSpellThatHolds() {
        soak.stock = 1;
        soak.calmSpells.add(new CalmSpell(10_000, 20_000, SALE, "alice"));
        soak.wins(10_000, "alice", "a", "CANCELLED");
        soak.cancels(11_000, "alice", "a");
        soak.add(11_900, purchase("bob", "b"), refusal(409, "sold_out"));
        soak.add(11_950, purchase("alice", "flood"), refusal(429, "rate_limited"));
        assertThat(soak.breaches()).isEmpty();
    }

    @Test
    void aReturnedUnitMustBeOnSaleWithinASecond() {
        soak.add(12_100, purchase("bob", "c"), refusal(409, "sold_out"));
        assertThat(soak.broken()).containsExactly(Promise.ANSWERS_ARE_TRUE);
    }

    @Test
    void aFloodMustBeRefused() {
        soak.history.removeLast();
        assertThat(soak.broken()).containsExactly(Promise.OVERLOAD_IS_REFUSED);
    }

    @Test
    void aSlowAnswerCountsOnlyInACalmSpell() {
        soak.history.add(new Exchange(purchase("bob", "c"), 2000, 9000, refusal(409, "sold_out")));
        assertThat(soak.breaches()).isEmpty();
        soak.history.add(new Exchange(purchase("bob", "d"), 10_100, 14_000, refusal(409, "sold_out")));
        assertThat(soak.broken()).containsExactly(Promise.OVERLOAD_IS_REFUSED);
    }

    @Test
    void oneBuyersFloodMustNotPutOthersOff() {
        soak.add(11_960, purchase("carol", "c"), refusal(503, "unavailable"));
        assertThat(soak.broken()).containsExactly(Promise.NO_BUYER_SLOWS_THE_REST);
    }

    @Test
    void a503MustSayWhenToRetryAlsoDuringFaults() {
        soak.add(2000, purchase("carol", "c"), new Answer(503, "unavailable", "", false, Map.of()));
        assertThat(soak.broken()).containsExactly(Promise.OVERLOAD_IS_REFUSED);
    }

    @Test
    void noProcessMayRunOutOfMemory() {
        soak.outOfMemory.add("gateway-1");
        assertThat(soak.broken()).containsExactly(Promise.OVERLOAD_IS_REFUSED);
    }

    @Test
    void oneBuyersEndedTicketsMustNotPileUp() {
        var tickets = new HashMap<String, String>();
        for (int i = 0; i < 200; i++) {
            tickets.put("ticket" + i, "left");
        }
        soak.add(30_000, about("greedy", Action.LIST_TICKETS, ""), new Answer(200, "", "", false, tickets));
        assertThat(soak.broken()).containsExactly(Promise.NO_BUYER_SLOWS_THE_REST);
    }
}
