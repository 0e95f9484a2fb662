package dev.stampede.cart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.testkit.TestTokens;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CartTest extends RunningCart {

    @Test
    void aCartListsItsLinesByProductIdWithTheirTotal() {
        add(10, 1).expect(200);

        assertThat(add(2, 3).expect(200).json())
                .isEqualTo(show())
                .isEqualTo(JsonMapper.shared().readTree("""
                {"totalCents": 1600, "revision": "%s", "items": [
                  {"productId": "2", "name": "Product 2", "quantity": 3, "unitPriceCents": 200, "addedPriceCents": 200, "onSale": true, "variantRequired": false},
                  {"productId": "10", "name": "Product 10", "quantity": 1, "unitPriceCents": 1000, "addedPriceCents": 1000, "onSale": true, "variantRequired": false}]}
                """.formatted(CartLine.revisionOf(lines()))));
    }

    @Test
    void addingTwiceAddsUp() {
        add(1, 2).expect(200);
        add(1, 3).expect(200);

        assertThat(lines()).containsExactly(new CartLine(1, 5));
    }

    @Test
    void settingAndRemovingAreSafeToRepeat() {
        add(1, 2).expect(200);
        add(2, 2).expect(200);

        for (int i = 0; i < 2; i++) {
            set(1, 7).expect(200);
            remove(2).expect(200);
            assertThat(lines()).containsExactly(new CartLine(1, 7));
        }
    }

    @Test
    void anAddWithAKeyCountsOnceAndItsKeyFitsNoOtherAdd() {
        var withKey = buyer.withHeader("Idempotency-Key", "first");
        for (int i = 0; i < 2; i++) {
            withKey.post("/api/cart/items", Map.of("productId", "1", "quantity", 2))
                    .expect(200);
        }
        withKey.post("/api/cart/items", Map.of("productId", "1", "quantity", 3)).expect(422);

        assertThat(lines()).containsExactly(new CartLine(1, 2));
    }

    @Test
    void onlyTheLatestChangesAreRemembered() {
        redis().rpush(cartKey + ":changes", Collections.nCopies(200, "old").toArray(String[]::new));
        add(1, 1).expect(200);

        assertThat(redis().llen(cartKey + ":changes")).isEqualTo(200);
    }

    @Test
    void aQuantityIsNotSetOverOneThatItsBuyerHasNotSeen() {
        add(1, 5).expect(200);

        buyer.send("PUT", "/api/cart/items/1", Map.of("quantity", 2, "was", 1))
                .expectProblem(409, "cart_changed", "quantity");
        for (int i = 0; i < 2; i++) {
            buyer.send("PUT", "/api/cart/items/1", Map.of("quantity", 6, "was", 5))
                    .expect(200);
        }
        assertThat(lines()).containsExactly(new CartLine(1, 6));
    }

    @Test
    void aLineKeepsThePriceThatItWasAddedAt() {
        add(1, 1).expect(200);
        offers.put(1L, new Offer(1, "Product 1", 150, true));

        assertThat(set(1, 2).json().at("/items/0/addedPriceCents").asLong()).isEqualTo(100);
        remove(1).expect(200);
        assertThat(redis().exists(cartKey + ":prices")).isZero();
    }

    @Test
    void aCartFollowsTheCatalogsPrice() {
        add(1, 2).expect(200);

        offers.put(1L, new Offer(1, "Product 1", 150, true));

        assertThat(show().path("totalCents").asLong()).isEqualTo(300);
    }

    @Test
    void aProductTakenOffSaleStaysButIsNotChargedAndCanOnlyBeRemoved() {
        add(1, 1).expect(200);
        add(2, 1).expect(200);

        offers.put(1L, new Offer(1, "Product 1", 100, false));

        assertThat(show().at("/items/0/onSale").toString()).isEqualTo("false");
        assertThat(show().path("totalCents").asLong()).isEqualTo(200);
        add(1, 1).expectProblem(409, "not_on_sale", "Product 1");
        set(1, 5).expectProblem(409, "not_on_sale", "Product 1");
        remove(1).expect(200);
        assertThat(lines()).containsExactly(new CartLine(2, 1));
    }

    @Test
    void aProductThatGainsVariantsIsNotChargedAndCannotBeAdded() {
        add(1, 1).expect(200);

        offers.put(1L, new Offer(1, "Product 1", 100, true, true, null));

        assertThat(show().at("/items/0/variantRequired").asBoolean()).isTrue();
        assertThat(show().path("totalCents").asLong()).isZero();
        add(1, 1).expectProblem(409, "variant_required", "Product 1");
        set(1, 5).expectProblem(409, "variant_required", "Product 1");
        assertThat(lines()).containsExactly(new CartLine(1, 1));
    }

    @Test
    void anUnknownOrMalformedProductIsNotFound() {
        Stream.of("201", "tea", "-1", "")
                .forEach(id -> buyer.post("/api/cart/items", Map.of("productId", id, "quantity", 1))
                        .expectProblem(404, "not_found", "product"));

        assertThat(lines()).isEmpty();
    }

    @Test
    void onlyItsOwnerSeesACart() {
        add(1, 1).expect(200);
        var stranger = VISITOR.withToken(TestTokens.buyer(buyerId + 1_000_000));

        assertThat(stranger.get("/api/cart").expect(200).json().path("items")).isEmpty();
        stranger.get(forBuyer("/internal/carts/{buyerId}")).expect(403);
        VISITOR.get("/api/cart").expect(401);
    }

    @Test
    void changingALineRenewsOnlyThatLinesExpiry() {
        add(1, 1).expect(200);
        add(2, 1).expect(200);
        redis().hexpire(cartKey, 1000, "1", "2");

        add(1, 1).expect(200);

        assertThat(Duration.ofSeconds(secondsToLive(1))).isBetween(Duration.ofDays(29), Duration.ofDays(30));
        assertThat(secondsToLive(2)).isBetween(1L, 1000L);
    }

    private JsonNode show() {
        return buyer.get("/api/cart").expect(200).json();
    }
}
