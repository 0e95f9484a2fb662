package dev.stampede.cart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.contracts.cart.CartLine;
import dev.stampede.testkit.TestRedis;
import org.junit.jupiter.api.Test;

class OutageTest extends RunningCart {

    @Test
    void anAddWaitsForASlowCatalogAndLosesNoChangeMadeMeanwhile() {
        CATALOG.freeze();
        var answer = addAsync(1, 1);
        await().until(() -> !CATALOG.requests().isEmpty());
        assertThat(lines()).isEmpty();
        redis().hset(cartKey, "2", "1");

        CATALOG.resume();

        answer.join().expect(200);
        assertThat(lines()).containsExactly(new CartLine(1, 1), new CartLine(2, 1));
    }

    @Test
    void anAddThatTheCatalogNeverAnswersAddsNothing() {
        CATALOG.freeze();

        add(1, 1).expectProblem(503, "unavailable", "catalog");

        assertThat(lines()).isEmpty();
    }

    @Test
    void withoutTheCatalogACartIsKeptButCannotBeShownOrAddedTo() {
        add(1, 1).expect(200);

        CATALOG.answer(_ -> {
            throw new IllegalStateException("The stub closes the connection, as a process that dies does");
        });

        buyer.get("/api/cart").expectProblem(503, "unavailable", "catalog");
        add(1, 1).expectProblem(503, "unavailable", "catalog");
        assertThat(lines()).containsExactly(new CartLine(1, 1));
    }

    @Test
    void anAddAsksTheCatalogOnlyOnceSoThatItCannotFailAfterAdding() {
        add(1, 1).expect(200);
        CATALOG.reset();

        assertThat(add(2, 1).expect(200).json().path("items")).hasSize(2);

        assertThat(CATALOG.requests()).hasSize(1);
    }

    @Test
    void anEmptyCartNeedsNoCatalog() {
        CATALOG.answer(500, "{}");

        assertThat(buyer.get("/api/cart").expect(200).json().path("items")).isEmpty();
    }

    @Test
    void aRedisOutageIsA503AndTheCartOutlivesIt() {
        add(1, 1).expect(200);
        TestRedis.SHARED.kill();
        try {
            add(1, 1).expectProblem(503, "unavailable", "database");
        } finally {
            TestRedis.SHARED.start();
        }

        await().untilAsserted(() -> assertThat(lines()).containsExactly(new CartLine(1, 1)));
    }
}
