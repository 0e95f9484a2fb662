package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.contracts.catalog.DemoCatalog;
import dev.stampede.contracts.catalog.UnitsSold;
import dev.stampede.testkit.Deadlines;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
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
    void withRedisStoppedTheHomePageAnswersInASecondAndMostlyFromMemory() {
        trial(() -> {
            showBestSellers(A, B);
            TestRedis.SHARED.kill();
            forgetRequests();

            long start = System.nanoTime();
            IntStream.range(0, 200).forEach(turn -> assertHomePageAnswersInASecond(either(turn)));
            long halfSeconds = Duration.ofNanos(System.nanoTime() - start).toMillis() / 500 + 1;

            assertThat(queries(PRODUCT_QUERY) + queries("FROM ads"))
                    .as("four entries, on two instances")
                    .isLessThanOrEqualTo(4 * 2 * halfSeconds);
        });
    }

    @Test
    void withRedisStoppedMySqlStaysInsideTheBound() {
        showBestSellers(A);
        assertHomePageAnswers(A);
        TestRedis.SHARED.kill();
        A.mysql.holdRepliesTo(PRODUCT_QUERY);

        var crowd = LongStream.range(0, 100)
                .mapToObj(n -> A.getLater("/api/products/" + (5_000_000 + n)))
                .toList();

        crowd.forEach(read -> read.join().expect(503));
        soon().until(() -> A.mysql.heldReplies() >= BOUND);
        assertHomePageAnswers(A);
        assertThat(A.mysql.heldReplies()).isEqualTo(BOUND);
    }

    @Test
    void withRedisFrozenTheHomePageAnswersInASecond() {
        try (var asShipped = new Instance()) {
            asShipped.start(ORDER);
            trial(() -> {
                asShipped.redis.restore();
                asShipped.awaitRedis();
                showBestSellers(asShipped);
                asShipped.redis.freeze();

                soon().pollInSameThread().until(() -> {
                    assertHomePageAnswersInASecond(asShipped);
                    return !asShipped.usesRedis();
                });
                assertHomePageAnswersInASecond(asShipped);
            });
        }
    }

    @Test
    void withMySqlAndRedisDownTheHomePageIsStale() {
        trial(() -> {
            showBestSellers(A);
            assertHomePageAnswers(A);
            A.mysql.cut();
            A.redis.cut();

            // For longer than a copy lives, and than a read may take.
            soon().pollInSameThread().during(Duration.ofMillis(1200)).until(() -> {
                assertHomePageAnswersInASecond(A);
                return true;
            });
        });
    }

    private static void showBestSellers(Instance... instances) {
        ORDER.hasSold(new UnitsSold(1, 5), new UnitsSold(2, 3));
        soon().until(() -> Stream.of(instances)
                .allMatch(instance ->
                        instance.get("/api/products/best-sellers").each("id").equals(List.of("1", "2"))));
    }

    private static void assertHomePageAnswersInASecond(Instance instance) {
        Deadlines.within(Duration.ofSeconds(1), () -> assertHomePageAnswers(instance));
    }

    private static void assertHomePageAnswers(Instance instance) {
        HOME.stream()
                .map(instance::getLater)
                .toList()
                .forEach(part -> part.join().expect(200));
    }
}
