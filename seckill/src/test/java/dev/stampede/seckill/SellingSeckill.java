package dev.stampede.seckill;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.testkit.TestTokens;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** A running seckill with two buyers, and short ways to make a sale and to buy. */
abstract class SellingSeckill extends RunningSeckill {
    private static final AtomicLong lastBuyer = new AtomicLong(100);

    final long alice = lastBuyer.incrementAndGet();
    final long bob = lastBuyer.incrementAndGet();

    /** An open sale of ten units, five for each buyer. {@code more} are further names and values. */
    static long createSale(Object... more) {
        var fields = new HashMap<String, Object>(Map.of(
                "productId",
                "1",
                "priceCents",
                50,
                "stock",
                10,
                "limitPerBuyer",
                5,
                "startsAt",
                "2020-01-01T00:00:00Z",
                "endsAt",
                "2100-01-01T00:00:00Z"));
        for (int i = 0; i < more.length; i += 2) {
            fields.put((String) more[i], more[i + 1]);
        }
        return ADMIN.post("/api/admin/sales", fields)
                .expect(201)
                .json()
                .path("id")
                .asLong();
    }

    static Purchase purchase(long sale, long buyer, int quantity) {
        return purchase(sale, buyer, quantity, TestTokens.buyer(buyer));
    }

    static Purchase purchase(long sale, long buyer, int quantity, String token) {
        String id = Ids.newTimeId();
        return new Purchase(
                id,
                sale,
                buyer,
                id,
                quantity,
                false,
                null,
                token.substring(token.indexOf('.') + 1, token.lastIndexOf('.')));
    }

    /** Sends one batch, as the gateway does. For each purchase, "accepted" or the refusal's code. */
    static List<String> send(Purchase... batch) {
        String reply = SERVICE.post(Purchase.PATH, List.of(batch))
                .expect(200)
                .response()
                .body();
        Map<String, PurchaseResult> results =
                Json.read(reply, PurchaseResult.Batch.class).byId();
        return Stream.of(batch)
                .map(purchase -> Result.of(results.get(purchase.id())).code())
                .toList();
    }
}
