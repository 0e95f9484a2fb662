package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.contracts.catalog.UnitsSold;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** SKUs and variants, and what the other services hear of a product. */
class VariantTest extends TwoInstances {

    private static final String PRODUCTS = "/api/admin/products";

    @Test
    void aVariantIsListedUnderItsParentAndItsOfferNamesItsOption() {
        long shoe = A.create("Canvas shoe");
        long size = variantOf(shoe, "EU 42").expect(201).number("id");

        assertThat(B.get("/api/products?q=Canvas+shoe").each("id"))
                .contains("" + shoe)
                .doesNotContain("" + size);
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

    @Test
    void aParentThatIsOffSaleTakesItsVariantsWithItAndBringsThemBack() {
        long shoe = A.create("Sandal");
        long size = variantOf(shoe, "Quux").number("id");
        assertThat(shownOnSale(shoe, size)).containsOnly(true);

        A.edit(shoe, "onSale", false);

        assertThat(shownOnSale(shoe, size)).containsOnly(false);
        var forAdmin = B.call("GET", PRODUCTS + "?variantOf=" + shoe, "");
        assertThat(List.of(forAdmin.each("onSale"), forAdmin.each("parentOffSale")))
                .containsOnly(List.of("true"));

        A.edit(shoe, "onSale", true);

        assertThat(shownOnSale(shoe, size)).containsOnly(true);
    }

    @Test
    void aParentRequiresAVariantWhileItHasAnyAndNoOptionOfItsOwn() {
        long shoe = A.create("Clog");
        assertThat(requiresVariant(shoe)).containsOnly(false);

        long size = variantOf(shoe, "EU 42").number("id");
        assertThat(requiresVariant(shoe)).containsOnly(true);
        assertThat(requiresVariant(size)).containsOnly(false);

        A.edit(shoe, "option", "EU 41");
        assertThat(requiresVariant(shoe)).containsOnly(false);

        A.edit(shoe, "option", "");
        A.edit(size, "onSale", false);
        assertThat(requiresVariant(shoe)).containsOnly(true);

        A.edit(size, "variantOf", "");
        assertThat(requiresVariant(shoe)).containsOnly(false);
    }

    @Test
    void aProductInAFlashSaleGetsVariantsOnlyIfItStaysAChoiceItself() {
        long shoe = A.create("Slipper");
        ORDER.inSales.add(shoe);

        assertThat(variantOf(shoe, "EU 42").expect(409).text("code")).isEqualTo("product_in_sale");
        assertThat(requiresVariant(shoe)).containsOnly(false);

        A.edit(shoe, "option", "EU 41");
        variantOf(shoe, "EU 42").expect(201);
        A.editLater(shoe, "option", "").join().expect(409);
    }

    @Test
    void aCacheEntryOfAnEarlierReleaseIsStillRead() {
        long id = settledProduct("In MySQL");
        redis().set(RedisKeys.entry("product", id), """
                {"value": {"id": "%d", "name": "In Redis", "description": "", "priceCents": 1, "onSale": true, "views": 0},
                 "expiresAtMillis": %d}""".formatted(id, Long.MAX_VALUE));

        assertThat(B.product(id).expect(200).text("name")).isEqualTo("In Redis");
    }

    @Test
    void aSizeShowsItsParentsPictureAndDescriptionUnlessItHasItsOwn() {
        long shoe = A.create("Loafer");
        long size = variantOf(shoe, "EU 42").number("id");
        A.edit(shoe, "imageUrl", "/loafer.png");
        A.edit(shoe, "description", "Suede");
        A.edit(size, "description", "Runs small");

        assertThat(Stream.of("imageUrl", "description").map(A.product(size)::text))
                .containsExactly("/loafer.png", "Runs small");
        assertThat(A.get("/api/products?variantOf=" + shoe).each("imageUrl")).containsExactly("/loafer.png");
        assertThat(A.call("GET", PRODUCTS + "?variantOf=" + shoe, "")
                        .body()
                        .at("/items/0")
                        .hasNonNull("imageUrl"))
                .isFalse();
    }

    @Test
    void aProductIsListedOnceAtTheLowestPriceOfItsSizesOnSale() {
        long shoe = A.create("Brogue");
        long cheap = variantOf(shoe, "EU 41").number("id");
        long dear = variantOf(shoe, "EU 42").number("id");
        A.edit(dear, "priceCents", 700);
        assertThat(A.product(shoe).number("lowestPriceCents")).isEqualTo(5);
        A.edit(cheap, "onSale", false);
        assertThat(A.product(shoe).number("lowestPriceCents")).isEqualTo(700);

        ORDER.hasSold(new UnitsSold(cheap, 3), new UnitsSold(dear, 2));

        soon().until(() -> A.get("/api/products/best-sellers").each("id").equals(List.of("" + shoe)));
        assertThat(A.get("/api/products/best-sellers").each("unitsSold")).containsExactly("5");
        ORDER.hasSold();
    }

    @Test
    void everySizeHasALabelOfItsOwn() {
        long shoe = A.create("Mule");
        long size = variantOf(shoe, "EU 42").number("id");

        assertThat(variantOf(shoe, " eu 42").expect(400).text("detail")).contains("Another variant");
        assertThat(variantOf(shoe, "").expect(400).text("detail")).contains("needs an option");
        A.editLater(shoe, "option", "EU 42").join().expect(400);
        A.editLater(size, "option", "").join().expect(400);
        A.edit(size, "option", "eu 42");
    }

    /** What each route that shows or sells the size says. */
    private static List<Boolean> shownOnSale(long parent, long size) {
        return List.of(
                B.offers(true, List.of(size)).getFirst().onSale(),
                A.offers(false, List.of(size)).getFirst().onSale(),
                A.product(size).body().path("onSale").asBoolean(),
                A.get("/api/products?variantOf=" + parent).each("id").contains("" + size),
                A.get("/api/products?q=Quux&variantOf=" + parent).each("id").contains("" + size),
                A.get("/api/products?q=Quux").each("id").contains("" + parent));
    }

    private static List<Boolean> requiresVariant(long id) {
        return List.of(
                B.offers(true, List.of(id)).getFirst().variantRequired(),
                A.offers(false, List.of(id)).getFirst().variantRequired(),
                A.product(id).body().path("variantRequired").asBoolean());
    }

    private static Instance.Answer variantOf(long parent, String option) {
        return A.call(
                "POST",
                PRODUCTS,
                Map.of("name", "Canvas shoe", "priceCents", 5, "variantOf", "" + parent, "option", option));
    }
}
