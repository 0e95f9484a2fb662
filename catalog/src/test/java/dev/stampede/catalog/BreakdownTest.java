package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.catalog.redis.RedisKeys;
import io.lettuce.core.KillArgs;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BreakdownTest extends TwoInstances {

    @Test
    void aThousandParallelReadsOfAnExpiredKeyCauseOneQuery() {
        long id = expiredProductWhoseQueryIsHeld();

        var reads = CompletableFuture.runAsync(() -> readAThousandTimes(id));
        // The loader is kept busy until the other instance has asked for its lock.
        soon().until(() -> BOTH.stream().allMatch(instance -> instance.redis.count(id + ":lock") > 0));
        BOTH.forEach(instance -> instance.mysql.restore());
        reads.join();

        soon().until(() -> redis().exists(RedisKeys.entry("product", id)) == 1);
        assertThat(queries(productQuery(id))).isEqualTo(1);
    }

    /** As for some seconds after every outage. */
    @Test
    void anInstanceThatCannotSubscribeStillWaitsForTheLoader() {
        long id = expiredProductWhoseQueryIsHeld();
        A.product(id).expect(200);
        soon().until(() -> A.mysql.heldReplies() == 1);

        redis().clientKill(KillArgs.Builder.typePubsub());
        B.product(id).expect(200);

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
        BOTH.forEach(instance -> instance.mysql.restore());

        soon().until(() -> B.get("/api/ads").each("title").contains("A better desk"));
        assertThat(queries("FROM ads")).isEqualTo(1);
    }

    private static long expiredProductWhoseQueryIsHeld() {
        long id = settledProduct("Hot");
        BOTH.forEach(instance -> instance.product(id).expect(200));
        expire(RedisKeys.entry("product", id));
        forgetRequests();
        BOTH.forEach(instance -> instance.mysql.holdRepliesTo(productQuery(id)));
        return id;
    }

    private static void readAThousandTimes(long id) {
        IntStream.range(0, 1000)
                .mapToObj(turn -> either(turn).getLater("/api/products/" + id))
                .toList()
                .forEach(read -> read.join().expect(200));
    }
}
