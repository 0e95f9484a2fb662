package dev.stampede.cart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.cart.Removal;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestTokens;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class Exercise2Check extends RunningCart {

    @Test
    void itEmptiesTheCallersCartAndNoOther() {
        TestClient other = VISITOR.withToken(TestTokens.buyer(1_000_000 + buyerId));
        other.post("/api/cart/items", Map.of("productId", "1", "quantity", 1)).expect(200);
        add(1, 2).expect(200);
        add(2, 1).expect(200);

        VISITOR.send("DELETE", "/api/cart", "").expect(401);
        for (int i = 0; i < 2; i++) {
            assertThat(empty().json().required("items")).isEmpty();
        }

        assertThat(lines()).isEmpty();
        assertThat(redis().exists(cartKey + ":prices"))
                .as("the prices of the lines")
                .isZero();
        assertThat(other.get("/api/cart").json().path("items")).hasSize(1);
    }

    @Test
    void itWorksWhileTheCatalogIsDown() {
        add(1, 2).expect(200);
        CATALOG.answer(503, "{}");

        empty();

        assertThat(lines()).isEmpty();
    }

    @Test
    void aLateRepeatOfAnAddDoesNotBringItsLineBack() {
        TestClient withKey = buyer.withHeader("Idempotency-Key", "one click");
        withKey.post("/api/cart/items", Map.of("productId", "1", "quantity", 2)).expect(200);
        empty();

        withKey.post("/api/cart/items", Map.of("productId", "1", "quantity", 2)).expect(200);

        assertThat(lines()).isEmpty();
    }

    @Test
    void aLateRepeatOfACheckoutsRemovalTakesNothingFromTheNewCart() {
        var removal = new Removal(1, List.of(new CartLine(1, 2)));
        add(1, 2).expect(200);
        ORDER_SERVICE
                .post(forBuyer("/internal/carts/{buyerId}/removals"), removal)
                .expect(200);
        empty();
        add(1, 3).expect(200);

        ORDER_SERVICE
                .post(forBuyer("/internal/carts/{buyerId}/removals"), removal)
                .expect(200);

        assertThat(lines()).containsExactly(new CartLine(1, 3));
    }

    private TestClient.Answer empty() {
        return buyer.send("DELETE", "/api/cart", "").expect(200);
    }
}
