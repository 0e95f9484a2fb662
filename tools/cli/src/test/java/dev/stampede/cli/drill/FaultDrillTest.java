package dev.stampede.cli.drill;

import static dev.stampede.cli.checker.MadeUpRun.refusal;
import static dev.stampede.cli.checker.MadeUpRun.success;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.checker.DowntimeCheck.Allowance;
import dev.stampede.cli.checker.MadeUpRun;
import dev.stampede.cli.fault.FaultPlan;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.report.FaultDrillReport;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A drill must be able to fail. */
class FaultDrillTest {
    private final MadeUpRun run = new MadeUpRun();

    @Test
    void unitsPastTheStockOrTheLimitAreOversold() {
        run.wins(2000, "alice", "a", "unpaid");
        run.wins(2100, "alice", "b", "unpaid");
        run.wins(2200, "bob", "c", "unpaid");
        run.extraOnSale = 1;

        assertThat(judge(Allowance.OUTAGE).oversold()).isEqualTo(2);
        assertThat(judge(Allowance.OUTAGE).describe()).contains("BREACH: No oversell; Limits hold");
    }

    @Test
    void aUnitThatIsNowhereIsLost() {
        run.extraOnSale = -1;

        assertThat(judge(Allowance.OUTAGE).lost()).isOne();
        assertThat(judge(Allowance.OUTAGE).ok()).isFalse();
    }

    @Test
    void onlyATicketFromBeforeAWipeMayBeLostAndItIsCounted() {
        run.add(2000, run.purchase("alice", "a"), success("a", "reserved"));
        assertThat(judge(Allowance.OUTAGE).ok()).isFalse();

        run.history.markWipe();
        assertThat(judge(Allowance.OUTAGE).ok()).isTrue();
        assertThat(judge(Allowance.OUTAGE).ordersMissing()).isOne();

        run.add(run.history.now() + 1, run.purchase("bob", "b"), success("b", "reserved"));
        assertThat(judge(Allowance.OUTAGE).verdict()).contains("A 202 is kept");
    }

    @Test
    void anOrderWithTheWrongMoneyIsCountedOnce() {
        run.wins(2000, "alice", "a", "paid");

        assertThat(judge(Allowance.OUTAGE).moneyUnmatched()).isOne();
    }

    @Test
    void buyingMayStopOnlyForAsLongAsTheDrillAllows() {
        run.wins(2000, "alice", "a", "unpaid");
        run.wins(7000, "bob", "b", "unpaid");

        assertThat(judge(Allowance.FAILOVER).secondsUnavailable()).isEqualTo(5);
        assertThat(judge(Allowance.FAILOVER).ok()).isTrue();
        assertThat(judge(Allowance.BRIEF_PAUSE).wasOnlySlow()).isTrue();
    }

    @Test
    void onlyABreachOfTimeAloneEarnsAnotherTry() {
        assertThat(judge(Allowance.OUTAGE).wasOnlySlow()).isFalse();

        run.history.add(new Exchange(run.purchase("bob", "b"), 1, 2000, 5001, refusal(503, "unavailable")));
        assertThat(judge(Allowance.OUTAGE).wasOnlySlow()).isTrue();
        assertThat(judge(Allowance.LOST_HOST).ok()).isTrue();

        run.extraOnSale = -1;
        assertThat(judge(Allowance.OUTAGE).wasOnlySlow())
                .as("a unit is lost too")
                .isFalse();
    }

    @Test
    void aDrillThatAllowsNoFailureSaysWhichAnswersItGot() {
        run.add(2000, run.purchase("bob", "b"), refusal(503, "unavailable"));
        run.add(2300, run.purchase("bob", "b"), refusal(503, "unavailable"));

        assertThat(JsonMapper.shared().valueToTree(judge(Allowance.NOTHING)).path("breaches"))
                .hasToString("[\"2 requests got 503 unavailable\"]");
        assertThat(judge(Allowance.NO_FAILED_PURCHASE).ok()).isFalse();
        assertThat(judge(Allowance.OUTAGE).ok()).isTrue();
    }

    @Test
    void aCartMustNotGrowInARedisThatIsHalfFull() {
        run.add(2000, new Request("bob", Action.FILL_CART, "", "1", 1, 1, 2000), success("1", ""));

        assertThat(judge(Allowance.FULL_CARTS).verdict()).isEqualTo("BREACH: Overload is refused early");
    }

    @Test
    void theJsonHasTheFiguresBesideTheProofs() {
        JsonNode json = JsonMapper.shared().valueToTree(new DrillCommand.Result(judge(Allowance.OUTAGE), List.of()));

        assertThat(json.propertyNames()).contains("drill", "oversold", "secondsUnavailable", "breaches", "proofs");
    }

    private FaultDrillReport judge(Allowance allowance) {
        return new FaultDrill(allowance, FaultPlan.timed()).judge("made-up", run.history, run.records(), 1500);
    }
}
