package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.testkit.TestRedis;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PenetrationTest extends TwoInstances {

    private static final String FILTER = RedisKeys.bloomFilter("product");

    @Test
    void tenThousandUnknownIdsCauseUnder200Queries() {
        awaitFilters();
        forgetRequests();

        var statuses = IntStream.range(0, 10_000)
                .boxed()
                .gather(Gatherers.mapConcurrent(
                        8, turn -> either(turn).product(unknownId()).status()))
                .toList();

        assertThat(statuses).containsOnly(404);
        assertThat(queries("products")).isLessThan(200);
    }

    @Test
    void anIdThatGetsPastTheFilterIsLookedUpOnce() {
        long id = settledProduct("Gone");
        sql("DELETE FROM products WHERE id = ?", id);

        IntStream.range(0, 20).forEach(turn -> either(turn).product(id).expect(404));

        assertThat(queries(productQuery(id))).isEqualTo(1);
        assertThat(redis().pttl(RedisKeys.entry("product", id))).isBetween(1L, PATIENCE.toMillis());
    }

    @Test
    void aLostFilterIsRebuiltAndDeniesNoProductMeanwhile() {
        long old = settledProduct("Old");
        for (Runnable loss : List.<Runnable>of(() -> redis().del(FILTER), TestRedis.SHARED::wipe)) {
            loss.run();
            B.product(old).expect(200);
            B.product(A.create("New")).expect(200);
            awaitFilters();
        }
    }

    @Test
    void aNewProductIsNeverMissingEvenIfItWasJustAskedFor() {
        long next = A.create("First") + 1;
        for (long id = next; id < next + 20; id++) {
            either(id).product(id).expect(404);
            assertThat(either(id + 1).create("Next")).isEqualTo(id);
            either(id).product(id).expect(200);
        }
    }

    @Test
    void aProductMadeWithoutRedisIsNotMissingForThoseWhoHaveIt() {
        awaitFilters();
        A.redis.cut();

        B.product(A.create("Made in the dark")).expect(200);
    }

    private static void awaitFilters() {
        soon().until(() -> {
            forgetRequests();
            BOTH.forEach(instance -> instance.product(unknownId()).expect(404));
            return queries(PRODUCT_QUERY) == 0;
        });
    }

    private static long unknownId() {
        return ThreadLocalRandom.current().nextLong(1_000_000, 1_000_000_000_000L);
    }
}
