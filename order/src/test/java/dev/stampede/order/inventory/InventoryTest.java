package dev.stampede.order.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.inventory.StockChange;
import dev.stampede.contracts.inventory.StockLevel;
import dev.stampede.order.CartOrders;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InventoryTest extends CartOrders {

    private static final Map<String, Integer> FIVE = Map.of("quantity", 5);

    private final long tea = productWithStock(0);
    private final String restock = restockPath(tea);

    @Test
    void aProductStartsWithNoStockAndEachRestockWithoutAKeyAdds() {
        assertThat(available(tea)).isZero();
        assertThat(admin.post(restock, FIVE).expect(200).number("available")).isEqualTo(5);
        assertThat(admin.post(restock, FIVE).expect(200).number("available")).isEqualTo(10);
    }

    @Test
    void concurrentRestocksWithOneKeyAddOnce() {
        var answers = atOnce(8, _ -> admin.withKey("k").send("POST", restock, FIVE));

        assertThat(answers).extracting(it -> it.expect(200).number("available")).containsOnly(5L);
        assertThat(available(tea)).isEqualTo(5);
    }

    @Test
    void concurrentRestocksWithDifferentKeysAllAdd() {
        atOnce(8, i -> admin.withKey("k" + i).send("POST", restock, FIVE)).forEach(it -> it.expect(200));

        assertThat(available(tea)).isEqualTo(40);
    }

    @Test
    void aKeyCannotBeReusedWithAnotherQuantityButCanForAnotherProduct() {
        long cup = productWithStock(0);
        admin.withKey("k").post(restock, FIVE).expect(200);

        admin.withKey("k").post(restock, Map.of("quantity", 6)).expect(422, "key_reused");
        admin.withKey("k").post(restockPath(cup), Map.of("quantity", 6)).expect(200);

        assertThat(available(tea)).isEqualTo(5);
        assertThat(available(cup)).isEqualTo(6);
    }

    @Test
    void aProductThatTheCatalogDoesNotKnowIsNotFound() {
        long unknown = service.newId();

        admin.post(restockPath(unknown), FIVE).expect(404);
        buyer.get("/api/inventory/" + unknown).expect(404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{\"quantity\": 0}", "{\"quantity\": 10000001}"})
    void aMissingOrOutOfRangeQuantityIsRefused(String body) {
        admin.post(restock, body).expect(400);
        assertThat(available(tea)).isZero();
    }

    @Test
    void aBuyerCannotRestock() {
        buyer.post(restock, FIVE).expect(403);
        assertThat(available(tea)).isZero();
    }

    @Test
    void aCorrectionSetsTheStockUnlessItHasChangedSinceTheAdminLooked() {
        long tea = productWithStock(10);
        String path = "/api/admin/inventory/" + tea;
        order(tea, 1);

        admin.send("PUT", path, Map.of("available", 4, "was", 10)).join().expect(409, "stock_changed");
        admin.send("PUT", path, Map.of("available", 4, "was", 9)).join().expect(200);

        assertThat(available(tea)).isEqualTo(4);
    }

    @Test
    void theCatalogsChangeSetsTheStockOnceAndAnOlderOneNever() {
        long tea = productWithStock(0);
        var changes = List.of(new StockChange(8, tea, 5L, null), new StockChange(7, tea, 99L, null));
        service.asService().post("/internal/stock-changes", changes).expect(204);
        order(tea, 2);

        service.asService().post("/internal/stock-changes", changes).expect(204);

        assertThat(available(tea)).isEqualTo(3);
    }

    @Test
    void unitsThatAreSoldWhileTheCatalogsChangeIsOnItsWayStaySold() {
        long tea = productWithStock(5);
        long cup = productWithStock(5);
        var changes = List.of(new StockChange(1, tea, 20L, 5L), new StockChange(2, cup, 1L, 5L));
        order(tea, 2);
        order(cup, 2);

        service.asService().post("/internal/stock-changes", changes).expect(204);
        service.asService().post("/internal/stock-changes", changes).expect(204);

        assertThat(List.of(available(tea), available(cup))).containsExactly(18L, 0L);
    }

    @Test
    void theCatalogReadsAStockWithItsLatestChangeAndNoneThatWasNeverSet() {
        var changes = List.of(new StockChange(3, tea, 4L, 0L), new StockChange(6, tea, 9L, 4L));
        service.asService().post("/internal/stock-changes", changes).expect(204);

        var levels = service.asService()
                .post("/internal/stock-levels", List.of(tea, service.newId()))
                .expect(200);

        assertThat(Json.readList(levels.body().toString(), StockLevel.class))
                .containsExactly(new StockLevel(tea, 9, 6));
    }
}
