package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.warmup.WarmUp;
import dev.stampede.testkit.TestMySql;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** MySQL goes back to before a sale was made, and Redis does not. */
class RestoredMySqlTest extends RunningSeckill {

    @Test
    void aSaleThatMySqlDoesNotKnowStopsShowsAsDriftAndKeepsItsId() {
        long ended = create();
        long open = create();
        ADMIN.post("/api/admin/sales/" + ended + "/close", "").expect(200);

        TestMySql.SHARED.query("seckill", "DELETE FROM sales");
        TestMySql.SHARED.query("seckill", "ALTER TABLE sales AUTO_INCREMENT = " + ended);

        assertThat(create()).isGreaterThan(open);
        await().until(() -> VISITOR.get("/api/sales/" + open)
                .json()
                .path("state")
                .asString()
                .equals("ended"));
        assertThat(ADMIN.get("/api/admin/drift")
                        .expect(200)
                        .json()
                        .at("/items/0/saleId")
                        .asLong())
                .isEqualTo(open);
        ADMIN.post("/api/admin/sales/" + open + "/close", "").expect(200);
        TestMySql.SHARED.query("seckill", "DELETE FROM recovered_sales");
    }

    @Test
    void aSaleThatWasEditedSinceCanStillBeClosed() {
        long sale = create();
        for (String end : List.of("2101-01-01T00:00:00Z", "2102-01-01T00:00:00Z")) {
            ADMIN.send("PATCH", "/api/admin/sales/" + sale, Map.of("endsAt", end))
                    .expect(200);
        }
        TestMySql.SHARED.query("seckill", "UPDATE sales SET version = 0 WHERE id = ?", sale);

        assertThat(ADMIN.post("/api/admin/sales/" + sale + "/close", "")
                        .json()
                        .path("state")
                        .asString())
                .isEqualTo("ended");
    }

    @Test
    void salesKeepTheirPartitionWhenAShopGetsMore() {
        assertThat(Partitions.of(63)).isEqualTo(7);
        assertThat(Partitions.of(Partitions.FIRST_WIDE_ID + 63)).isEqualTo(63);
        assertThat(Partitions.of(WarmUp.FIRST_ID + 63)).isEqualTo(7);
    }

    private static long create() {
        var fields = Map.of(
                "productId",
                "1",
                "priceCents",
                1,
                "stock",
                5,
                "startsAt",
                "2020-01-01T00:00:00Z",
                "endsAt",
                "2100-01-01T00:00:00Z");
        return ADMIN.post("/api/admin/sales", fields)
                .expect(201)
                .json()
                .path("id")
                .asLong();
    }
}
