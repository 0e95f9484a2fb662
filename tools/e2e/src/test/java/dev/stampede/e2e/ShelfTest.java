package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A unit is counted once, in the inventory or in a sale. */
class ShelfTest {

    private final Shop shop = Shop.SHARED;
    private final Product product = Product.withStock(10, 1000);

    @AfterEach
    void heal() {
        shop.heal();
    }

    @Test
    void aSaleTakesItsUnitsAndGivesBackWhatNoOrderHolds() {
        Sale sale = Sale.withStock(6, "productId", product.id(), "fromInventory", null);
        sale.restock(1, "more").expect(200);
        sale.restock(1, "more").expect(200);
        sale.restock(4, "too many").expectProblem(409, "not_enough_inventory", "is 1 short");
        Sale.create(4, "productId", product.id(), "fromInventory", null).expectProblem(409, "not_enough_inventory");
        assertThat(product.available()).isEqualTo(3);
        Order kept = Order.in(sale, shop.newBuyer()).paid();
        Order refunded = Order.in(sale, shop.newBuyer()).paid();
        Order cancelled = Order.in(sale, shop.newBuyer());

        sale.close();
        assertThat(product.available()).isEqualTo(7);
        cancelled.cancel().expect(200);
        refunded.refund().expect(200);
        refunded.awaitStatus("refunded");

        assertThat(product.available()).isEqualTo(9);
        assertThat(kept.status()).isEqualTo("paid");
        sale.settle();
        JsonNode total = shop.admin()
                .get("/api/admin/sales/" + sale.id() + "/summary")
                .expect(200)
                .body()
                .path("total");
        assertThat(Stream.of(
                                "total",
                                "available",
                                "unsold",
                                "returned",
                                "unpaid",
                                "paid",
                                "paidCents",
                                "refundedCents",
                                "netCents")
                        .map(field -> total.required(field).asInt()))
                .containsExactly(7, 0, 6, 6, 0, 1, 1980, 990, 990);
    }

    @Test
    void anEditMovesTheDifferenceAndAProductWithoutStockNeedsNone() {
        Product other = Product.withStock(8, 1000);
        Sale sale = Sale.withStock(
                6,
                "productId",
                product.id(),
                "fromInventory",
                null,
                "startsAt",
                Instant.now().plusSeconds(600));

        edit(sale, "stock", 2).expect(200);
        assertThat(product.available()).isEqualTo(8);
        edit(sale, "stock", 11).expectProblem(409, "not_enough_inventory");
        edit(sale, "productId", other.id()).expect(200);
        assertThat(List.of(product.available(), other.available())).containsExactly(10, 6);
        assertThat(edit(sale, "productId", Product.withStock(0, 1000).id())
                        .expect(200)
                        .text("fromInventory"))
                .isEqualTo("false");
        edit(sale, "stock", 5000).expect(200);

        assertThat(other.available()).isEqualTo(8);
    }

    @Test
    void unitsThatWereTakenForASaleThatWasNeverCommittedGoBack() {
        // What a seckill leaves behind that is killed between order's commit and its own.
        shop.mysql.query("order", "UPDATE inventory SET available = 4 WHERE product_id = ?", product.id());
        shop.mysql.query("order", "INSERT INTO allocations VALUES (999999999, ?, 6, '0')", product.id());

        await().until(() -> product.available() == 10);
    }

    @Test
    void ticketsThatAreStillQueuedAtTheEndKeepTheirUnitsThroughAKill() {
        Sale sale = Sale.withStock(10, "productId", product.id(), "fromInventory", true);
        shop.instancesOf("order").forEach(Instance::kill);
        List<Answer> answers = shop.newBuyers(4).stream().map(sale::buy).toList();
        sale.close();
        shop.instancesOf("seckill").getFirst().kill();

        shop.heal();

        sale.expectOrdersFor(answers);
        await().until(() -> product.available() == 6);
        assertThat(sale.liveOrders("id")).hasSize(4);
    }

    private Answer edit(Sale sale, String field, Object value) {
        return shop.admin().insist("PATCH", "/api/admin/sales/" + sale.id(), Map.of(field, value));
    }
}
