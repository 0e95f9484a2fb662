package dev.stampede.cart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.cart.CartLine;
import dev.stampede.common.catalog.Offer;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import io.lettuce.core.ScriptOutputType;
import java.nio.file.Path;
import java.time.Duration;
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
                {"totalCents": 1600, "items": [
                  {"productId": "2", "name": "Product 2", "quantity": 3, "unitPriceCents": 200, "onSale": true},
                  {"productId": "10", "name": "Product 10", "quantity": 1, "unitPriceCents": 1000, "onSale": true}]}
                """));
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
    void anAddThatTheRedisClientSendsAgainCountsOnce() {
        String script = Workspace.read(Path.of("src/main/resources/scripts/change.lua"));
        String[] keys = {cartKey, cartKey + ":recent"};

        for (String changeId : new String[] {"first", "first", "second"}) {
            String reply =
                    redis().eval(script, ScriptOutputType.VALUE, keys, "add", "1", "2", changeId, "100", "999", "600");
            assertThat(reply).isEqualTo("done");
        }

        assertThat(lines()).containsExactly(new CartLine(1, 4));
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
        stranger.get(forBuyer(CartLine.PATH)).expect(403);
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
