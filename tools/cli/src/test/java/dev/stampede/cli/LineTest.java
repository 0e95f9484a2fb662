package dev.stampede.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.FakeShop.Answer;
import dev.stampede.cli.FakeShop.Attempt;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class LineTest extends CommandTest {
    private static final String NO_BOTS = "load --line --buyers 20 --stock 5 --bots 0 --connections 1";

    @Test
    void botsComeFirstAndRepeatWhichWinsTheRaceButNotTheLine() {
        Result result = run("load --line --buyers 20 --stock 2");

        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(result.out())
                .contains(
                        "Race                bots are 10.0% of buyers and have 100.0% of wins (2 of 2)",
                        // The fake shop's seed happens to rank one bot among the best two.
                        "Line                bots are 10.0% of buyers and have 50.0% of wins (1 of 2)",
                        "2 served by rank, 0 later, 18 not reached",
                        "18 waiting")
                .doesNotContain("Late joins");
        List<String> senders = shop.attempts.stream().map(Attempt::buyerId).toList();
        assertThat(senders).hasSize(2 * (202 + 18));
        for (List<String> sale : List.of(senders.subList(0, 220), senders.subList(220, 440))) {
            assertThat(sale.subList(0, 202)).containsOnly("b1", "b2");
            assertThat(sale.subList(202, 220)).doesNotHaveDuplicates();
        }
        assertThat(shop.openSales).isEmpty();
    }

    @Test
    void aBotWaitsOutA429OnlyUntilItsFirstAnswer() {
        shop.afterPurchase = answer -> switch (shop.attempts.size()) {
            case 1 -> Answer.problem(429, "rate_limited");
            case 3, 4, 5 -> new Answer(429, Map.of("code", "rate_limited"), 30);
            default -> answer;
        };

        JsonNode report = run("load --line --buyers 1 --bots 100% --json").json();

        assertThat(report.path("ok").asBoolean()).isTrue();
        assertThat(report.at("/race/retries")).hasToString("{\"rate_limited\":1}");
        assertThat(report.at("/race/botRepeats")).hasToString("{\"accepted\":97,\"rate_limited\":3}");
        assertThat(report.at("/line/botWins/share").asDouble()).isEqualTo(1);
    }

    @Test
    void theLastOrderIsTimedFromTheStartByTheShopsClock() {
        JsonNode line = run(NO_BOTS + " --starts-in 600 --json").json().path("line");

        assertThat(line.path("startsInSeconds").asInt()).isEqualTo(600);
        assertThat(line.path("lastOrderAfterStartMillis").asLong()).isBetween(249L, 10_000L);
    }

    @ParameterizedTest
    @CsvSource({"12, 8, 5, 0", "3, 17, 3, 2", "0, 20, 0, 5"})
    void lateJoinsAreCountedAndGetOnlyWhatIsLeft(int early, int late, int byRank, int later) {
        shop.line.joinsUntilStart = early;

        Result result = run(NO_BOTS);

        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(result.out())
                .contains(late + " came after the start", "%d served by rank, %d later".formatted(byRank, later));
    }

    @Test
    void anEarlyJoinWhoseAnswerComesAfterTheStartIsStillEarly() {
        shop.line.joinsUntilStart = 20;
        shop.afterPurchase = answer -> shop.attempts.size() == 40 ? Answer.problem(503, "unavailable") : answer;

        Result result = run(NO_BOTS);

        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(result.out()).contains("unavailable 1").doesNotContain("Late joins");
    }

    @Test
    void aSwappedSeedFailsTheRunThoughItsDrawHolds() {
        shop.line.seedAtStart = "more convenient";

        assertThatRunFailsWith("draw holds", "its seed is not the one whose hash it showed");
    }

    @Test
    void aSeedThatIsNeverShownFailsTheRun() {
        shop.line.hidesSeed = true;

        assertThatRunFailsWith("it shows no seed");
    }

    @Test
    void servingByArrivalFailsTheRunAndTheAudit() {
        shop.line.servesByArrival = true;

        assertThatRunFailsWith("draw FAILS", "outranks a winner, but has no order");
        assertThat(run("audit " + shop.line.saleId).exit()).isEqualTo(1);
    }

    @Test
    void theRightWinnersInTheWrongOrderFailTheRun() {
        shop.line.afterShuffle = line -> Collections.swap(line, 0, 1);

        assertThatRunFailsWith("draw FAILS", "Own check           holds");
    }

    @Test
    void droppingTheBestRankedFailsTheRunThoughTheDrawHolds() {
        shop.line.afterShuffle = List::removeFirst;

        assertThatRunFailsWith("draw holds", "outranks a winner", "joined before the start, but was not drawn");
    }

    @Test
    void anOrderThatIsNotItsBuyersTicketFailsTheRun() {
        shop.line.orderId = ticketId -> ticketId + "000";

        assertThatRunFailsWith("but has no such order");
    }

    @Test
    void anOversoldRaceFailsTheRun() {
        shop.unitsOversold = 1;

        assertThatRunFailsWith("expected 5 orders, found 6");
    }

    @Test
    void aFailedAuditFailsTheRun() {
        shop.auditOk = false;

        assertThatRunFailsWith("a unit is missing");
    }

    @Test
    void theAuditShowsADrawOnlyForASaleThatHadALine() {
        run(NO_BOTS);
        String both = "audit " + shop.rows.getFirst().saleId() + " " + shop.line.saleId;

        Result result = run(both);

        assertThat(result.exit()).isZero();
        assertThat(result.out()).hasLineCount(3).contains("sale " + shop.line.saleId + " draw holds");
        assertThat(run(both + " --json").json().path("draws").findValuesAsString("saleId"))
                .containsExactly(shop.line.saleId);
    }

    @ParameterizedTest
    @CsvSource({
        "--bots 0.1, --bots needs --line",
        "--starts-in 5, --starts-in needs --line",
        "--line --bots 2, --bots must be a share",
        "--line --starts-in 0, --starts-in must be from 1 to 3000",
        "--line --sales 2, takes no --sales",
        "--line --rate 10, takes no --rate",
        "--line --pay 1, takes no --pay",
        "--line --pay-within 5, takes no --pay",
        "--line --tokens -, none for --line"
    })
    void flagsThatDoNotFitAreRefusedBeforeAnythingIsMade(String flags, String reason) {
        Result result = run("load " + flags);

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(reason);
        assertThat(shop.buyersMade).isZero();
    }

    private void assertThatRunFailsWith(String... texts) {
        Result result = run(NO_BOTS);

        assertThat(result.exit()).as(result.toString()).isEqualTo(1);
        assertThat(result.out()).contains(texts);
    }
}
