package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.contracts.purchase.Purchase;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class Exercise5Check extends SellingSeckill {

    @Test
    void ofOneBuyersPurchasesAtTheSameMomentOneGetsThrough() {
        long sale = createSale();
        ADMIN.send("PUT", "/api/admin/sales/" + sale + "/cool-down", Map.of("seconds", 600))
                .expect(204);
        Purchase first = purchase(sale, alice, 1);

        assertThat(send(first, purchase(sale, alice, 1)))
                .as("in one batch")
                .containsExactly("accepted", "cooling_down");
        assertThat(send(first)).as("a repeat").containsExactly("accepted");
        var batches = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> send(purchase(sale, bob, 1)), Thread::startVirtualThread))
                .limit(20)
                .toList();
        assertThat(batches.stream().flatMap(batch -> batch.join().stream()))
                .as("in many batches")
                .containsOnlyOnce("accepted");
    }

    @Test
    void badRequestsAreRefused() {
        String path = "/api/admin/sales/" + createSale() + "/cool-down";

        ADMIN.send("PUT", path, Map.of("seconds", -1)).expect(400);
        ADMIN.send("PUT", path, Map.of()).expect(400);
        ADMIN.send("PUT", "/api/admin/sales/999999/cool-down", Map.of("seconds", 1))
                .expect(404);
    }

    @Test
    void aPurchaseThatBoughtNothingStartsNoCoolDownAndOneEnds() {
        long sale = createSale();
        ADMIN.send("PUT", "/api/admin/sales/" + sale + "/cool-down", Map.of("seconds", 1))
                .expect(204);

        assertThat(send(purchase(sale, alice, 6))).containsExactly("limit_reached");
        assertThat(send(purchase(sale, alice, 1))).containsExactly("accepted");
        await().until(() -> send(purchase(sale, alice, 1)).contains("accepted"));
    }
}
