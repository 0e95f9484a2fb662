package dev.stampede.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.FakeShop.Answer;
import dev.stampede.cli.FakeShop.Attempt;
import dev.stampede.cli.crowd.Crowd;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadTest extends CommandTest {
    @Test
    void everyBuyerTriesEverySaleOnce() {
        Result result = run("load --buyers 20 --stock 7 --sales 4 --json");

        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(shop.attempts).hasSize(80).extracting(Attempt::key).doesNotHaveDuplicates();
        assertThat(result.json().at("/accepted/count").asInt()).isEqualTo(28);
        assertThat(result.json().at("/persisted/count").asInt()).isEqualTo(28);
        assertThat(result.json().at("/soldOut/count").asInt()).isEqualTo(52);
        assertThat(shop.openSales).isEmpty();
    }

    @Test
    void ampleStockGivesEveryBuyerAnOrder() {
        Result result = run("load --buyers 5 --stock 100");

        assertThat(result.exit()).isZero();
        assertThat(result.out()).contains("accepted 5", "Sold-out answers    none");
    }

    @Test
    void ordersAreReadOnlyOnceTheQueueHasDrained() {
        shop.auditsUntilStored = 2;

        assertThat(run("load --buyers 5 --stock 2").exit()).isZero();
    }

    @Test
    void aLostOrderFailsTheRunThoughTheAuditHolds() {
        shop.afterPurchase = answer -> {
            shop.rows.clear();
            return answer;
        };

        Result result = run("load --buyers 5 --stock 1");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("but has no such order");
    }

    @Test
    void aFailedAuditFailsTheRunThoughTheOrdersMatch() {
        shop.auditOk = false;

        Result result = run("load --buyers 5 --stock 1");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("a unit is missing");
    }

    @Test
    void anAnswerThatNoBuyerShouldGetFailsTheRun() {
        shop.afterPurchase = answer -> answer.status() == 409 ? Answer.problem(500, "internal") : answer;

        Result result = run("load --buyers 5 --stock 1");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("4 purchases were answered internal");
    }

    @Test
    void aPurchaseWithoutAnAnswerIsRepeatedWithTheSameKey() {
        firstAnswersAre(Answer.problem(503, "unavailable"), Answer.problem(429, "rate_limited"), Answer.HANG_UP);

        Result result = run("load --buyers 1 --stock 5 --json");

        assertThat(result.exit()).isZero();
        assertThat(shop.attempts)
                .hasSize(4)
                .extracting(Attempt::key)
                .containsOnly(shop.attempts.getFirst().key());
        assertThat(result.json().path("retries"))
                .hasToString("{\"connection_error\":1,\"rate_limited\":1,\"unavailable\":1}");
    }

    @Test
    void a502Or504FromTheGatewayItselfFailsTheRun() {
        firstAnswersAre(new Answer(502, Map.of(), 0), Answer.problem(504, "timeout"));

        Result result = run("load --buyers 2 --stock 5");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("1 purchases were answered http_502", "1 purchases were answered timeout");
    }

    @Test
    void aBreachShowsTheRequestThatProvesIt() {
        shop.afterPurchase = answer -> {
            shop.rows.removeIf(row -> row.buyerId().equals("b2"));
            return answer;
        };

        Result result = run("load --buyers 5 --stock 3 --connections 1");

        assertThat(result.out()).containsPattern("A 202 is kept.*no such order\n.* buyer b2: BUY sale \\d+ .* -> 202");
        assertThat(run("load --buyers 5 --stock 3 --connections 1 --json")
                        .json()
                        .at("/check/proofs")
                        .toString())
                .contains("buyer b2: BUY");
    }

    @Test
    void aPurchaseThatNginxGaveUpOnIsRepeated() {
        var page = new FakeShop.Page("<center><h1>502 Bad Gateway</h1></center>\r\n<hr><center>nginx/1.29.1</center>");
        firstAnswersAre(new Answer(502, page, 0), new Answer(504, page, 0));

        Result result = run("load --buyers 1 --stock 5 --json");

        assertThat(result.exit()).isZero();
        assertThat(result.json().path("retries")).hasToString("{\"http_502\":1,\"http_504\":1}");
    }

    @Test
    void aRepeatWaitsAsLongAsTheShopAsks() {
        firstAnswersAre(new Answer(429, Map.of(), 2));

        run("load --buyers 1");

        assertThat(Duration.between(
                        shop.attempts.get(0).at(), shop.attempts.get(1).at()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(2));
    }

    @Test
    void aPurchaseThatNeverGetsAnAnswerEndsAsUnknown() {
        shop.afterPurchase = _ -> Answer.problem(503, "unavailable");

        Result result = run("load --buyers 1 --json");

        assertThat(shop.attempts).hasSize(Crowd.MAX_ATTEMPTS);
        assertThat(result.json().path("outcomes")).hasToString("{\"unknown\":1}");
    }

    @Test
    void aShopThatStaysAwayEndsTheRunEarly() {
        shop.afterPurchase = _ -> Answer.problem(503, "unavailable");

        Result result = run("load --buyers 1000 --connections 2");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("the shop stopped answering");
    }

    @Test
    void withARateAStallIsChargedToEveryoneWhoQueuedBehindIt() {
        firstAnswersAre(new Answer(503, Map.of(), 1));

        Result result = run("load --buyers 20 --rate 100 --connections 1 --json");

        // All were due within 0.2 s, and only the first could leave before 1 s had passed.
        assertThat(result.json().at("/latencyMillis/p50").asDouble()).isGreaterThan(800);
    }

    @Test
    void withARateNobodyArrivesEarly() {
        Instant before = Instant.now();

        run("load --buyers 11 --rate 10");

        assertThat(shop.attempts.getLast().at()).isAfter(before.plusSeconds(1));
    }

    @Test
    void aShopWithAnotherClockIsTimedByOurs() {
        shop.clockAhead = Duration.ofHours(5);

        Result result = run("load --buyers 5 --json");

        assertThat(result.json().at("/persisted/seconds").asDouble()).isLessThan(3600);
    }

    @Test
    void anAdminTokenThatExpiresMidRunIsRenewed() {
        shop.afterPurchase = answer -> {
            shop.adminToken = "renewed";
            return answer;
        };

        assertThat(run("load --buyers 2").exit()).isZero();
    }

    @Test
    void withoutRetriesARefusalIsCountedAndFailsNothing() {
        firstAnswersAre(Answer.problem(503, "unavailable"), Answer.HANG_UP);

        Result result = run("load --buyers 5 --no-retry --json");

        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(shop.attempts).hasSize(5);
        assertThat(result.json().path("outcomes"))
                .hasToString("{\"accepted\":3,\"connection_error\":1,\"unavailable\":1}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --pay 0.5", " --duration 1s --rate 10"})
    void aRestockDuringTheRunIsNotedAndFailsNothing(String flags) {
        shop.afterPurchase = answer -> {
            shop.stock = 6;
            return answer;
        };

        Result result = run("load --buyers 10 --stock 2" + flags);

        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(result.out()).contains("was restocked during the run, from 2 to 6 units");
    }

    @Test
    void aRestockExcusesNoUnitBeyondIt() {
        shop.unitsOversold = 1;
        shop.afterPurchase = answer -> {
            shop.stock = 6;
            return answer;
        };

        Result result = run("load --buyers 10 --stock 2");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("expected 2 to 6 orders, found 7");
    }

    @Test
    void aSaleThatAnAdminClosesGivesNoVerdictButOneThatOnlySaysSoFails() {
        shop.afterPurchase = answer -> answer.status() == 409 ? Answer.problem(409, "ended") : answer;
        assertThat(run("load --buyers 5 --stock 1").exit()).isEqualTo(1);

        shop.closedByAdmin = true;
        Result result = run("load --buyers 5 --stock 1");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("was closed during the run");
    }

    @Test
    void theGeneratorReportsWhatItSentAndWhatThatCost() {
        firstAnswersAre(Answer.problem(503, "unavailable"));

        Result result = run("load --buyers 200 --json");

        assertThat(result.json().at("/generator/requests").asInt()).isEqualTo(201);
        assertThat(result.json().at("/generator/cpuMicrosPerRequest").asDouble())
                .isPositive();
    }

    private void firstAnswersAre(Answer... answers) {
        var queue = new ArrayDeque<>(List.of(answers));
        shop.afterPurchase = answer -> Objects.requireNonNullElse(queue.poll(), answer);
    }
}
