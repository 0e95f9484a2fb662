package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Cart;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Shop;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CartTest {

    private final Shop shop = Shop.SHARED;
    private final Cart cart = new Cart(shop.newBuyer());
    private final Product teapot = Product.withStock(0, 300);

    @Test
    void fiftyParallelAddsGiveFifty() {
        var answers = Crowd.all(
                IntStream.range(0, 50).boxed().toList(),
                i -> new Cart(cart.buyer().via(shop.gateway(i))).add(teapot, 1));

        answers.forEach(answer -> answer.expect(200));
        assertThat(cart.show().number("totalCents")).isEqualTo(50 * 300);
        assertThat(shop.redis.commands().hgetall(cart.key())).isEqualTo(Map.of(teapot.id(), "50"));
        assertThat(new Cart(shop.newBuyer()).contents()).isEmpty();
    }

    @Test
    void aLineCanBeSetAndRemoved() {
        cart.add(teapot, 5).expect(200);
        assertThat(cart.set(teapot, 2).expect(200).each("items", "quantity")).containsExactly("2");

        for (int time = 0; time < 2; time++) {
            Answer emptied = cart.buyer().insist("DELETE", "/api/cart/items/" + teapot.id(), null);
            assertThat(emptied.expect(200).each("items", "name")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "0", "1.5", "2147483648", "1000", "\"x\"", "null"})
    void aBadQuantityIsNamedAndChangesNothing(String quantity) {
        cart.with(teapot, 2);

        cart.buyer()
                .post("/api/cart/items", "{\"productId\":\"%s\",\"quantity\":%s}".formatted(teapot.id(), quantity))
                .expectProblem(400, "invalid_request", "quantity");
        cart.buyer()
                .insist("PUT", "/api/cart/items/" + teapot.id(), "{\"quantity\":" + quantity + "}")
                .expectProblem(400, "invalid_request", "quantity");

        assertThat(cart.contents()).isEqualTo(Map.of(teapot, 2));
    }

    @Test
    void aCartTakesOnlyRealProductsAndNoPrices() {
        cart.add(new Product("999999999"), 1).expectProblem(404, "not_found", "product");
        cart.add(new Product("1} *"), 1).expectProblem(404, "not_found", "product");
        cart.buyer()
                .post("/api/cart/items", Map.of("productId", teapot.id(), "quantity", 1, "unitPriceCents", 1))
                .expectProblem(400, "invalid_request", "unitPriceCents");
        shop.anonymous().get("/api/cart").expectProblem(401, "unauthenticated");
        assertThat(cart.contents()).isEmpty();
    }

    @Test
    void linesAndQuantitiesAreBounded() {
        cart.with(teapot, 999);
        cart.add(teapot, 1).expectProblem(409, "too_many_units", "999");

        IntStream.range(0, 99).forEach(i -> shop.redis.commands().hset(cart.key(), "88888" + i, "1"));
        cart.add(new Product("1"), 1).expectProblem(409, "cart_full", "100");
        cart.set(teapot, 1).expect(200);
    }

    @Test
    void eachLineExpiresByItselfAndAChangeRenewsIt() {
        var redis = shop.redis.commands();
        Product other = new Product("1");
        cart.with(teapot, 1).with(other, 1);
        redis.hexpire(cart.key(), 60, teapot.id());

        cart.add(teapot, 1).expect(200);
        redis.hpexpire(cart.key(), 1, other.id());

        assertThat(redis.httl(cart.key(), teapot.id()).getFirst())
                .isGreaterThan(Duration.ofDays(29).toSeconds());
        await().until(() -> cart.contents().equals(Map.of(teapot, 2)));
    }

    @Test
    void theCartFollowsTheCatalog() {
        cart.with(teapot, 2);

        teapot.edit("priceCents", 400);
        await().until(() -> cart.show().number("totalCents") == 800);

        teapot.edit("onSale", false);
        await().untilAsserted(() -> {
            Answer shown = cart.show();
            assertThat(shown.each("items", "onSale")).containsExactly("false");
            assertThat(shown.number("totalCents")).isZero();
            cart.set(teapot, 2).expectProblem(409, "not_on_sale");
        });
        cart.checkOut().expectProblem(409, "out_of_stock", "no longer on sale");
    }
}
