package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Products, as far as a sale needs them. */
class CatalogTest {

    private final Shop shop = Shop.SHARED;

    @Test
    void aNewNameReachesTheSaleAndAnEarlierOrderKeepsTheOldOne() {
        String name = "100% 普洱 \"tea\" \\ 🍵";
        String id = shop.admin()
                .post("/api/admin/products", Map.of("name", " " + name + "\n", "priceCents", 5000))
                .expect(201)
                .body()
                .path("id")
                .stringValue();
        Sale sale = Sale.withStock(1, "productId", id);
        Client buyer = shop.newBuyer();
        String order = sale.order(buyer);

        assertThat(shop.anonymous()
                        .get("/api/products?q=0%25+%E6%99%AE")
                        .expect(200)
                        .each("items", "id"))
                .containsExactly(id);
        Answer edited = shop.admin()
                .insist("PATCH", "/api/admin/products/" + id, Map.of("name", "Coffee"))
                .expect(200);

        assertThat(List.of(edited.text("name"), edited.text("priceCents"))).containsExactly("Coffee", "5000");
        await().until(() -> sale.show().text("name").equals("Coffee"));
        assertThat(buyer.get("/api/orders/" + order).each("items", "name")).containsExactly(name);
    }

    @Test
    void aBadProductIsNamed() {
        shop.admin()
                .post("/api/admin/products", "{}")
                .expectProblem(400, "invalid_request", "name is required", "priceCents is required");
        shop.admin()
                .post("/api/admin/products", Map.of("name", " ", "priceCents", -1, "imageUrl", "javascript:x"))
                .expectProblem(400, "invalid_request", "name", "priceCents", "imageUrl");
    }

    @Test
    void anEmptyAddressRemovesAProductsPicture() {
        Product product = Product.withStock(0, 100);
        product.edit("imageUrl", "/images/products/tea.svg");
        product.edit("imageUrl", " ");

        assertThat(Shop.SHARED
                        .anonymous()
                        .get("/api/products/" + product.id())
                        .body()
                        .hasNonNull("imageUrl"))
                .isFalse();
    }
}
