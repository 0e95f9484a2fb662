package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Cart;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sandbox;
import dev.stampede.e2e.shop.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cart becomes one order, with all of its lines or none, and only what was bought leaves it. */
class CheckoutTest {

    private final Shop shop = Shop.SHARED;
    private final Cart cart = new Cart(shop.newBuyer());

    @AfterEach
    void reset() {
        Sandbox.reset();
    }

    @Test
    void twoHundredBuyersCheckOutTheLastTenUnits() {
        Product product = Product.withStock(10, 100);
        var carts = shop.newBuyers(200).stream().map(Cart::new).toList();
        Crowd.all(carts, each -> each.set(product, 1).expect(200));

        var answers = Crowd.all(carts, Cart::checkOut);

        assertThat(answers.stream().filter(answer -> answer.status() != 201))
                .hasSize(190)
                .allSatisfy(answer -> answer.expectProblem(409, "out_of_stock", "0 left"));
        assertThat(ordersOf(product)).hasSize(10);
        assertThat(product.available()).isZero();
    }

    @Test
    void oneShortLineTakesNothingAndLeavesTheCartWhole() {
        cart.checkOut().expectProblem(409, "cart_empty");
        Product plenty = Product.withStock(5, 100);
        Product scarce = Product.withStock(1, 100);
        cart.with(plenty, 2).with(scarce, 2);

        cart.checkOut().expectProblem(409, "out_of_stock", "1 left");

        assertThat(plenty.available()).isEqualTo(5);
        assertThat(cart.contents()).isEqualTo(Map.of(plenty, 2, scarce, 2));
        assertThat(ordersOf(plenty)).isEmpty();
    }

    @Test
    @Tag("quick")
    void theTotalThatTheBuyerSawIsChargedOrNothing() {
        Product product = Product.withStock(5, 100);
        cart.with(product, 2);
        cart.checkOut("k", Map.of("expectedTotalCents", 1)).expectProblem(409, "price_changed", "200");

        product.edit("priceCents", 150);

        cart.checkOut("k", Map.of("expectedTotalCents", 200)).expectProblem(409, "price_changed", "300");
        Answer order = cart.checkOut("k", Map.of("expectedTotalCents", 300)).expect(201);
        assertThat(order.body().has("saleId")).isFalse();

        cart.with(product, 1);
        assertThat(cart.checkOut("k", Map.of("expectedTotalCents", 300))
                        .expect(201)
                        .body())
                .isEqualTo(order.body());
        cart.checkOut("k", null).expectProblem(422, "key_reused");
        assertThat(cart.contents()).isEqualTo(Map.of(product, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"no key", "one key", "a key each"})
    void tenClicksAtOnceMakeOneOrder(String keys) {
        Product product = Product.withStock(2, 100);
        cart.with(product, 2);

        var answers = Crowd.all(IntStream.range(0, 10).boxed().toList(), i -> {
            Cart click = new Cart(cart.buyer().via(shop.gateway(i)));
            return keys.equals("no key")
                    ? click.buyer().post("/api/orders", null)
                    : click.checkOut(keys.equals("one key") ? "k" : "k" + i, null);
        });

        var byOutcome = answers.stream().collect(Collectors.partitioningBy(answer -> answer.status() == 201));
        assertThat(byOutcome.get(true).stream().map(answer -> answer.text("id")).distinct())
                .hasSize(1)
                .containsExactlyElementsOf(ordersOf(product));
        byOutcome.get(false).forEach(answer -> answer.expectProblem(409, "cart_empty"));
        assertThat(keys.equals("one key") ? byOutcome.get(false) : List.of()).isEmpty();
        assertThat(cart.contents()).isEmpty();
    }

    @Test
    void onlyWhatWasBoughtLeavesTheCartEvenIfOrderDiesAndTheBuyerAddsMore() throws SQLException {
        Product bought = Product.withStock(10, 100);
        Product other = Product.withStock(10, 100);
        cart.with(bought, 2);

        CompletableFuture<Answer> checkout;
        try (Connection blocker =
                shop.mysql.lock("order", "SELECT 1 FROM inventory WHERE product_id = " + bought.id())) {
            checkout = CompletableFuture.supplyAsync(
                    () -> cart.buyer().once("POST", "/api/orders", null), Thread::startVirtualThread);
            await().until(() -> shop.mysql.isRunning("order", "UPDATE inventory %"));
            cart.add(bought, 1).expect(200);
            cart.add(other, 4).expect(200);
            // Killed, not frozen: a frozen one would still do the removal when it woke.
            shop.instancesOf("cart").forEach(Instance::kill);
            blocker.rollback();
        }
        await().until(() -> ordersOf(bought).size() == 1);
        shop.instancesOf("order").forEach(Instance::kill);
        assertThat(checkout.join().status()).isIn(201, 503);
        assertThat(shop.redis.commands().hget(cart.key(), bought.id())).isEqualTo("3");

        shop.heal();

        await().until(() -> cart.contents().equals(Map.of(bought, 1, other, 4)));
        // As if order had died again, between the removal and writing that down.
        shop.mysql.query(
                "order",
                "INSERT INTO outbox (kind, lane, body) VALUES ('cart_removal', ?, ?)",
                cart.buyer().accountId(),
                "{\"checkout\": 1, \"lines\": [{\"productId\": %s, \"quantity\": 2}]}".formatted(bought.id()));
        assertThat(cart.checkOut().expect(201).each("items", "quantity")).containsExactly("1", "4");
        assertThat(bought.available()).isEqualTo(7);
    }

    @Test
    void itsOrderPaysExpiresAndReturnsStockLikeASales() {
        Product cup = Product.withStock(1000, 100);
        Product saucer = Product.withStock(10, 50);
        Order paid = cart.with(cup, 900).with(saucer, 1).order().paid();
        Order cancelled = cart.with(cup, 2).with(saucer, 2).order();
        Order overdue = cart.with(cup, 3).order();
        Order scannedButOverdue = cart.with(saucer, 4).order();
        scannedButOverdue.code();
        assertThat(paid.atProvider().number("paidCents")).isEqualTo(90_050);
        await().until(() -> bestSellers().indexOf(cup.id()) == 0);

        Crowd.all(Collections.nCopies(5, cancelled), Order::cancel).forEach(answer -> answer.expect(200));
        List.of(overdue, scannedButOverdue).forEach(order -> order.set("pay_by = created_at"));
        List.of(overdue, scannedButOverdue).forEach(order -> order.awaitStatus("expired"));
        assertThat(List.of(cup.available(), saucer.available())).containsExactly(100, 9);

        paid.refund().expect(200);
        paid.awaitStatus("refunded");
        assertThat(List.of(cup.available(), saucer.available())).containsExactly(1000, 10);
        await().until(() -> !bestSellers().contains(cup.id()));
    }

    private List<String> ordersOf(Product product) {
        return shop.mysql.query(
                "order",
                "SELECT id FROM orders WHERE sale_id IS NULL AND ? MEMBER OF (items->'$[*].productId')",
                product.id());
    }

    private List<String> bestSellers() {
        return shop.anonymous().get("/api/products/best-sellers").expect(200).each("items", "id");
    }
}
