package dev.stampede.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.FakeShop.Answer;
import dev.stampede.cli.FakeShop.Attempt;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** {@code --duration}, {@code --ramp} and {@code --find-limit}. */
class TimedLoadTest extends CommandTest {
    @Test
    void aSteadyRunSendsItsBuyersAgainAndAgainToAmpleStock() {
        Result result = run("load --buyers 3 --sales 2 --duration 1s --rate 40 --json");

        JsonNode report = result.json();
        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(report.at("/accepted/count").asInt() + report.path("unsent").asInt())
                .isEqualTo(40);
        assertThat(report.at("/persisted/count").asInt())
                .isEqualTo(shop.attempts.size())
                .isGreaterThan(6);
        assertThat(shop.attempts).extracting(Attempt::key).doesNotHaveDuplicates();
        assertThat(report.at("/processes/0/name").asString()).isEqualTo("mysql");
    }

    @Test
    void withoutARateItGoesAsFastAsTheShopAnswersUntilTheTimeIsUp() {
        Result result = run("load --buyers 3 --stock 2 --connections 2 --duration 1 --json");

        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(result.json().at("/soldOut/count").asInt())
                .isEqualTo(shop.attempts.size() - 2)
                .isGreaterThan(3);
    }

    @Test
    void aLostOrderFailsASteadyRunToo() {
        shop.afterPurchase = answer -> {
            shop.rows.removeIf(_ -> shop.attempts.size() == 1);
            return answer;
        };

        Result result = run("load --buyers 1 --duration 1s --rate 5");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("but has no such order");
    }

    @Test
    void aRunThatFallsBehindEndsOnTimeAndSaysWhatItDidNotSend() {
        shop.afterPurchase = answer -> shop.attempts.size() == 1 ? new Answer(503, answer.body(), 2) : answer;

        Result result = run("load --buyers 3 --connections 1 --duration 500ms --rate 20");

        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(result.out()).contains("9 purchases were never sent");
    }

    @Test
    void aRampSendsTheAreaUnderItsRate() {
        JsonNode report =
                run("load --buyers 3 --ramp 500ms:40,0.5:40,500MS:0 --json").json();

        assertThat(shop.attempts.size() + report.path("unsent").asInt()).isEqualTo(40);
        assertThat(report.at("/plan/steady/seconds").asDouble()).isEqualTo(1.5);
    }

    @Test
    void theLimitIsTheLastRateAtWhichOrdersAreStoredInTime() {
        // A step's stock is its number of purchases, and so tells its rate.
        shop.afterPurchase = answer -> {
            shop.storingTakes = shop.stock > 40 ? Duration.ofSeconds(30) : Duration.ZERO;
            return answer;
        };

        Result result =
                run("load --find-limit --buyers 5 --connections 5 --rate 100 --duration 200ms --p99 30s --json");

        JsonNode report = result.json();
        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(report.at("/limit/perSecond").asInt()).isEqualTo(200);
        assertThat(report.at("/limit/bottleneck").asString()).isEqualTo("mysql");
        assertThat(report.at("/limit/reason").asString()).contains("over 1 s to be stored");
        assertThat(report.at("/accepted/count").asInt()).isEqualTo(40);
        assertThat(shop.openSales).isEmpty();
    }

    @Test
    void theBuyersRateLimitIsNotTakenForTheShopsLimit() {
        shop.afterPurchase = answer -> shop.attempts.size() == 1 ? Answer.problem(429, "rate_limited") : answer;

        Result result = run("load --find-limit --buyers 5 --connections 5 --rate 100 --duration 100ms");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("Raise --buyers");
    }

    @Test
    void aClosedLoopTakesMoreStockThanItCouldCheck() {
        Result result = run("load --buyers 3 --connections 1 --duration 50ms --stock 2000000");

        assertThat(result.exit()).as(result.toString()).isZero();
    }

    @Test
    void aWrongStepEndsTheSearchAndFailsIt() {
        shop.auditOk = false;

        Result result = run("load --find-limit --buyers 5 --connections 5 --rate 100 --duration 100ms --json");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.json().path("steps")).hasSize(1);
        assertThat(result.json().at("/limit/perSecond").asInt()).isZero();
    }
}
