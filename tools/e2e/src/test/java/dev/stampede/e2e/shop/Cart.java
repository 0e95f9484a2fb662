package dev.stampede.e2e.shop;

import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** A buyer's cart. */
public record Cart(Client buyer) {

    /** Sent once, because adding again adds again. */
    public Answer add(Product product, Object quantity) {
        return buyer.once("POST", "/api/cart/items", Map.of("productId", product.id(), "quantity", quantity));
    }

    public Cart with(Product product, int quantity) {
        set(product, quantity).expect(200);
        return this;
    }

    public Answer set(Product product, Object quantity) {
        return buyer.insist("PUT", "/api/cart/items/" + product.id(), Map.of("quantity", quantity));
    }

    public Answer show() {
        return buyer.get("/api/cart").expect(200);
    }

    public Map<Product, Integer> contents() {
        return show().body()
                .path("items")
                .valueStream()
                .collect(Collectors.toMap(
                        item -> new Product(item.path("productId").asString()),
                        item -> item.path("quantity").asInt()));
    }

    /** With a key, because a repeat after a 503 may otherwise find the cart already bought. */
    public Answer checkOut() {
        return checkOut(UUID.randomUUID().toString(), null);
    }

    public Answer checkOut(String key, Object body) {
        return buyer.post("/api/orders", body, "Idempotency-Key", key);
    }

    public Order order() {
        return new Order(buyer, checkOut().expect(201).text("id"));
    }

    public String key() {
        return "cart:{" + buyer.accountId() + "}";
    }
}
