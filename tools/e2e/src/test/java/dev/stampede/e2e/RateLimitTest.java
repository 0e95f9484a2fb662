package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The limiter is always on, with its default settings. */
class RateLimitTest {

    private final Shop shop = Shop.SHARED;

    @AfterEach
    void heal() {
        shop.heal();
    }

    @Test
    void oneBuyersFloodIsCutToOneBucketForAllGatewaysAndHarmsNobodyElse() {
        Sale sale = Sale.withStock(1000, "limitPerBuyer", 1000);
        Client flooder = shop.newBuyer();
        long start = System.nanoTime();

        var answers = flood(300, i -> flooder.via(shop.gateway(i)).once("POST", sale.purchases(), null));

        double seconds = (System.nanoTime() - start) / 1e9;
        assertThat(Crowd.tally(answers).get("accepted")).isBetween(50L, (long) (50 + 10 * seconds));
        sale.expectOrdersFor(answers);
        shop.newBuyer().once("POST", sale.purchases(), null).expect(202);
    }

    @Test
    void loginIsLimitedMoreTightlyAndByAddressWhateverTheHeadersSay() {
        var buyers = shop.buyers(100);
        flood(200, i -> buyers.get(i % 100).once("POST", "/api/auth/login", "{}", "X-Forwarded-For", "127.0.1." + i));
        assertThat(Crowd.all(buyers, buyer -> buyer.once("GET", "/api/products", null)))
                .extracting(Answer::status)
                .containsOnly(200);
        shop.redis.commands().del("rate:{rate}:login:127.0.0.1");
    }

    @Test
    void withRedisDownTheLimitHoldsAndOtherRoutesStillWork() {
        Sale sale = Sale.withStock(1);
        Client buyer = shop.newBuyer();
        shop.redis.kill();

        buyer.get("/api/products").expect(200);
        var answers = flood(300, _ -> buyer.once("POST", sale.purchases(), null));

        assertThat(Crowd.tally(answers)).containsOnlyKeys("rate_limited", "unavailable");
    }

    /** Some of the answers must be proper 429s. */
    private static List<Answer> flood(int count, Function<Integer, Answer> request) {
        var answers = Crowd.all(IntStream.range(0, count).boxed().toList(), request);
        assertThat(answers)
                .filteredOn(answer -> answer.status() == 429)
                .isNotEmpty()
                .allSatisfy(answer -> answer.expectProblem(429, "rate_limited"));
        return answers;
    }
}
