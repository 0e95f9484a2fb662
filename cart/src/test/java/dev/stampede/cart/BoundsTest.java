package dev.stampede.cart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.cart.CartLine;
import dev.stampede.testkit.TestClient.Answer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoundsTest extends RunningCart {

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1000})
    void aQuantityIsFrom1To999(int quantity) {
        add(1, quantity).expectProblem(400, "invalid_request", "quantity");
        set(1, quantity).expectProblem(400, "invalid_request", "quantity");
    }

    @Test
    void addsCannotTakeALinePast999Units() {
        add(1, 998).expect(200);

        add(1, 2).expectProblem(409, "too_many_units", "999");
        add(1, 1).expect(200);

        assertThat(lines()).containsExactly(new CartLine(1, 999));
    }

    @Test
    void aFullCartTakesNoNewProductButItsLinesCanChange() {
        fillWithProducts(100);

        add(101, 1).expectProblem(409, "cart_full", "100");
        set(101, 1).expectProblem(409, "cart_full", "100");
        add(100, 1).expect(200);
        remove(1).expect(200);
        add(101, 1).expect(200);
    }

    @Test
    void concurrentAddsAreAllCounted() {
        atOnce(50, _ -> addAsync(1, 1)).forEach(answer -> answer.expect(200));

        assertThat(lines()).containsExactly(new CartLine(1, 50));
    }

    @Test
    void concurrentAddsCannotPassTheBoundOnUnits() {
        List<Answer> answers = atOnce(30, _ -> addAsync(1, 100));

        assertThat(refusals(answers)).hasSize(21).allSatisfy(no -> no.expectProblem(409, "too_many_units", "999"));
        assertThat(lines()).containsExactly(new CartLine(1, 900));
    }

    @Test
    void concurrentAddsCannotPassTheBoundOnProducts() {
        fillWithProducts(95);

        List<Answer> answers = atOnce(30, i -> addAsync(101 + i, 1));

        assertThat(refusals(answers)).hasSize(25).allSatisfy(no -> no.expectProblem(409, "cart_full", "100"));
        assertThat(lines()).hasSize(100);
    }

    @Test
    void noNewLineIsAddedOnceRedisIsHalfFull() {
        add(1, 1).expect(200);
        String maxMemory = redis().configGet("maxmemory").get("maxmemory");
        long used = Long.parseLong(redis().info("memory").replaceFirst("(?s).*\nused_memory:(\\d+).*", "$1"));
        redis().configSet("maxmemory", Long.toString(used * 3 / 2));
        try {
            add(2, 1).expectProblem(503, "unavailable", "no room");
            add(1, 1).expect(200);
        } finally {
            redis().configSet("maxmemory", maxMemory);
        }

        assertThat(lines()).containsExactly(new CartLine(1, 2));
    }

    private void fillWithProducts(int count) {
        IntStream.rangeClosed(1, count).forEach(id -> redis().hset(cartKey, Integer.toString(id), "1"));
    }

    private static List<Answer> atOnce(int count, IntFunction<CompletableFuture<Answer>> request) {
        var sent = IntStream.range(0, count).mapToObj(request).toList();
        return sent.stream().map(CompletableFuture::join).toList();
    }

    private static List<Answer> refusals(List<Answer> answers) {
        return answers.stream()
                .filter(answer -> answer.response().statusCode() != 200)
                .toList();
    }
}
