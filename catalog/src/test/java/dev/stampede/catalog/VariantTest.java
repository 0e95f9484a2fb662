package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** SKUs and variants, and what the other services hear of a product. */
class VariantTest extends TwoInstances {

    private static final String PRODUCTS = "/api/admin/products";

    @Test
    void aVariantIsListedUnderItsParentAndItsOfferNamesItsOption() {
        long shoe = A.create("Canvas shoe");
        long size = variantOf(shoe, "EU 42").expect(201).number("id");

        assertThat(B.get("/api/products?q=Canvas+shoe").each("id")).containsExactly("" + shoe);
        assertThat(B.get("/api/products?variantOf=" + shoe).each("option")).containsExactly("EU 42");
        assertThat(B.offers(true, List.of(size)).getFirst().name()).isEqualTo("Canvas shoe · EU 42");
        assertThat(B.call("GET", PRODUCTS + "?newestFirst=true&limit=2", "").each("id"))
                .containsExactly("" + size, "" + shoe);
    }

    @Test
    void variantsHaveOneLevel() {
        long shoe = A.create("Boot");
        long size = variantOf(shoe, "EU 40").number("id");

        variantOf(size, "wide").expect(400);
        A.editLater(shoe, "variantOf", "" + shoe).join().expect(400);
        A.editLater(shoe, "variantOf", "" + A.create("Other")).join().expect(400);
        variantOf(999_999_999, "EU 40").expect(404);
    }

    @Test
    void aSkuBelongsToOneProductWhateverItsLetterCase() {
        A.edit(A.create("First"), "sku", " mug-1 ");

        assertThat(A.editLater(A.create("Second"), "sku", "MUG-1")
                        .join()
                        .expect(409)
                        .text("code"))
                .isEqualTo("sku_taken");
    }

    @Test
    void aRepeatedCreateMakesOneProductOrAd() {
        var product = Map.of("name", "Once", "priceCents", 5);
        var ad = Map.of("title", "Once", "imageUrl", "/a.png", "position", "once");

        assertThat(A.postWithKey(PRODUCTS, "k", product).expect(201).text("id"))
                .isEqualTo(B.postWithKey(PRODUCTS, "k", product).text("id"));
        String adId = A.postWithKey("/api/admin/ads", "k", ad).expect(201).text("id");
        assertThat(B.postWithKey("/api/admin/ads", "k", ad).text("id")).isEqualTo(adId);
        B.postWithKey(PRODUCTS, "k", Map.of("name", "Twice", "priceCents", 5)).expect(422);
        A.call("DELETE", "/api/admin/ads/" + adId, "").expect(204);
    }

    @Test
    void aStockAndANewNameWaitInTheOutboxWhileTheOtherServicesAreDown() {
        long plain = A.create("Described");
        A.edit(plain, "description", "No new name");
        ORDER.down = true;
        long id = A.call("POST", PRODUCTS, Map.of("name", "Stocked", "priceCents", 5, "stock", 7))
                .expect(201)
                .number("id");
        A.edit(id, "name", "Renamed");
        assertThat(ORDER.stock).doesNotContainKey(id);

        ORDER.down = false;

        soon().until(() -> ORDER.stock.containsKey(id) && ORDER.renamed.contains(id));
        assertThat(ORDER.stock).containsEntry(id, 7L);
        assertThat(ORDER.renamed).doesNotContain(plain);
    }

    private static Instance.Answer variantOf(long parent, String option) {
        return A.call(
                "POST",
                PRODUCTS,
                Map.of("name", "Canvas shoe", "priceCents", 5, "variantOf", "" + parent, "option", option));
    }
}
