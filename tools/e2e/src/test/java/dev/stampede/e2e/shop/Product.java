package dev.stampede.e2e.shop;

import java.util.Map;

/** A product that a test has made. */
public record Product(String id) {

    private static final Shop shop = Shop.SHARED;

    public static Product withStock(int stock, long priceCents) {
        var product = new Product(shop.admin()
                .post("/api/admin/products", Map.of("name", "Teapot 茶壶", "priceCents", priceCents))
                .expect(201)
                .text("id"));
        if (stock > 0) {
            product.restock(stock, "first").expect(200);
        }
        return product;
    }

    public Answer restock(Object quantity, String key) {
        return shop.admin()
                .post("/api/admin/inventory/" + id + "/restock", Map.of("quantity", quantity), "Idempotency-Key", key);
    }

    public int available() {
        return shop.anonymous().get("/api/inventory/" + id).expect(200).number("available");
    }

    public void edit(String field, Object value) {
        shop.admin()
                .insist("PATCH", "/api/admin/products/" + id, Map.of(field, value))
                .expect(200);
    }
}
