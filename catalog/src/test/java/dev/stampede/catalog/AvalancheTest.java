package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.common.catalog.DemoCatalog;
import dev.stampede.common.catalog.UnitsSold;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AvalancheTest extends TwoInstances {

    private static final int BOUND = 6;
    private static final List<String> HOME = List.of("/api/ads", "/api/products", "/api/products/best-sellers");

    @Test
    void anInstanceStartsWithoutRedis() {
        assertThat(READINESS_WITHOUT_REDIS).isEqualTo(200);
    }

    @Test
    void warmUpLoadsEntriesThatExpireAtDifferentTimes() {
        List<String> keys = LongStream.rangeClosed(1, DemoCatalog.PRODUCTS)
                .mapToObj(id -> RedisKeys.entry("product", id))
                .toList();
        keys.forEach(redis()::del);

        A.call("POST", "/api/admin/catalog/warm-up", "").expect(200);

        var lives = keys.stream().mapToLong(redis()::ttl).summaryStatistics();
        assertThat(lives.getMin()).isGreaterThan(470);
        assertThat(lives.getMax()).isBetween(lives.getMin() + 30, 720L);
    }

    @Test
    void withRedisStoppedTheHomePageAnswersInASecondAndMySqlStaysInsideTheBound() {
        showBestSellers();
        TestRedis.SHARED.kill();
        forgetRequests();

        long start = System.nanoTime();
        IntStream.range(0, 200).forEach(turn -> assertHomePageAnswersInASecond(either(turn)));
        long halfSeconds = Duration.ofNanos(System.nanoTime() - start).toMillis() / 500 + 1;

        long queries = queries("SELECT * FROM products") + queries("FROM ads");
        System.out.printf("200 home pages without Redis: %d queries in %d half seconds%n", queries, halfSeconds);
        assertThat(queries).as("four entries, on two instances").isLessThanOrEqualTo(4 * 2 * halfSeconds);

        A.mysql.holdRepliesTo("SELECT * FROM products");
        var crowd = LongStream.range(0, 100)
                .mapToObj(n -> A.getLater("/api/products/" + (5_000_000 + n)))
                .toList();
        crowd.forEach(read -> read.join().expect(503));
        assertThat(A.mysql.heldReplies()).isEqualTo(BOUND);
        assertHomePageAnswersInASecond(A);
    }

    @Test
    void withRedisFrozenTheHomePageAnswersInASecond() {
        showBestSellers();
        A.redis.freeze();

        soon().until(() -> {
            assertHomePageAnswersInASecond(A);
            return !A.usesRedis();
        });
        assertHomePageAnswersInASecond(A);
    }

    @Test
    void withMySqlAndRedisDownTheHomePageIsStale() {
        showBestSellers();
        assertHomePageAnswersInASecond(A);
        A.mysql.cut();
        A.redis.cut();

        soon().during(Duration.ofMillis(1200)).untilAsserted(() -> assertHomePageAnswersInASecond(A));
    }

    private static void showBestSellers() {
        ORDER.hasSold(new UnitsSold(1, 5), new UnitsSold(2, 3));
        soon().until(() -> BOTH.stream()
                .allMatch(instance ->
                        instance.get("/api/products/best-sellers").each("id").equals(List.of("1", "2"))));
    }

    private static void assertHomePageAnswersInASecond(Instance instance) {
        long start = System.nanoTime();
        var parts = HOME.stream().map(instance::getLater).toList();
        parts.forEach(part -> part.join().expect(200));
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(1));
    }
}
