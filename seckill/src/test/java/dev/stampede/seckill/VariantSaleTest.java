package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A sale is never of a product whose buyer must choose a variant. */
class VariantSaleTest extends RunningSeckill {

    private static final long PARENT = 40;

    @BeforeEach
    void giveTheParentVariants() {
        CATALOG.answer(request -> new StubService.Response(
                200,
                Json.write(Json.readList(request.body(), Long.class).stream()
                        .map(id -> new Offer(id, "Shoe", 100, true, id == PARENT, null))
                        .toList())));
    }

    @Test
    void aSaleCannotBeMadeOfAParentOrEditedToOne() {
        create(PARENT).expectProblem(409, "variant_required", "Shoe");

        String sale = create(41).expect(201).json().path("id").asString();

        ADMIN.send("PATCH", "/api/admin/sales/" + sale, Map.of("productId", "" + PARENT))
                .expectProblem(409, "variant_required", "Shoe");
    }

    @Test
    void theCatalogHearsOfAProductsSaleUntilItIsClosed() {
        String sale = create(42).expect(201).json().path("id").asString();
        assertThat(productsInSales()).contains(42L);

        ADMIN.post("/api/admin/sales/" + sale + "/close", "").expect(200);

        assertThat(productsInSales()).doesNotContain(42L);
    }

    private static TestClient.Answer create(long productId) {
        return ADMIN.post(
                "/api/admin/sales",
                Map.of(
                        "productId",
                        "" + productId,
                        "priceCents",
                        50,
                        "stock",
                        5,
                        "startsAt",
                        "2100-01-01T00:00:00Z",
                        "endsAt",
                        "2101-01-01T00:00:00Z"));
    }

    private static Set<Long> productsInSales() {
        return Set.copyOf(Json.readList(
                SERVICE.get("/internal/products-in-sales").expect(200).json().toString(), Long.class));
    }
}
