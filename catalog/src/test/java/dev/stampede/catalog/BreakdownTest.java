package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.catalog.redis.RedisKeys;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BreakdownTest extends TwoInstances {

    @ParameterizedTest(name = "just after an outage: {0}")
    @ValueSource(booleans = {false, true})
    void aThousandParallelReadsOfAnExpiredKeyCauseOneQuery(boolean afterOutage) {
        long id = settledProduct("Hot");
        if (afterOutage) {
            BOTH.forEach(instance -> instance.redis.cut());
            mendEverything();
        }
        BOTH.forEach(instance -> instance.product(id).expect(200));
        expire(RedisKeys.entry("product", id));
        forgetRequests();
        BOTH.forEach(instance -> instance.mysql.holdRepliesTo(productQuery(id)));

        var reads = CompletableFuture.runAsync(() -> readAThousandTimes(id));
        // The loader is kept busy until the other instance has asked for its lock.
        soon().until(() -> BOTH.stream().allMatch(instance -> instance.redis.count(id + ":lock") > 0));
        BOTH.forEach(instance -> instance.mysql.mend());
        reads.join();

        soon().until(() -> redis().exists(RedisKeys.entry("product", id)) == 1);
        assertThat(queries(productQuery(id))).isEqualTo(1);
    }

    @Test
    void expiredAdsAreServedWhileOneInstanceRefreshesThem() {
        String key = RedisKeys.entry("ads", 0);
        A.call("POST", "/api/admin/catalog/warm-up", "").expect(200);
        forgetRequests();
        BOTH.forEach(instance -> instance.mysql.holdRepliesTo("FROM ads"));
        redis().set(
                        key,
                        redis().get(key)
                                .replaceFirst("\"expiresAtMillis\":\\d+", "\"expiresAtMillis\":1")
                                .replace("A better desk", "Expired"));

        soon().until(() -> BOTH.stream()
                .allMatch(instance -> instance.get("/api/ads").each("title").contains("Expired")));
        soon().until(() -> A.mysql.heldReplies() + B.mysql.heldReplies() > 0);
        BOTH.forEach(instance -> instance.mysql.mend());

        soon().until(() -> B.get("/api/ads").each("title").contains("A better desk"));
        assertThat(queries("FROM ads")).isEqualTo(1);
    }

    private static void readAThousandTimes(long id) {
        IntStream.range(0, 1000)
                .mapToObj(turn -> either(turn).getLater("/api/products/" + id))
                .toList()
                .forEach(read -> read.join().expect(200));
    }
}
