package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import io.lettuce.core.ScriptOutputType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The routes behind the control room. */
class ControlRoomTest {
    private final Shop shop = Shop.SHARED;

    @Test
    void trafficIsEveryAnswerOfBothGateways() {
        Sale sale = Sale.withStock(10);
        Client flooder = shop.newBuyer();
        var answers = new ArrayList<>(
                Crowd.all(Collections.nCopies(150, flooder), it -> it.once("POST", sale.purchases(), null)));
        answers.addAll(Crowd.all(shop.buyers(300), it -> it.once("POST", sale.purchases(), null)));
        answers.add(sale.join(shop.newBuyer()));
        var byStatus = answers.stream().collect(Collectors.groupingBy(Answer::status, Collectors.counting()));

        JsonNode traffic = await().until(
                        () -> shop.admin()
                                .get("/api/admin/sales/" + sale.id() + "/traffic")
                                .expect(200)
                                .body(),
                        it -> it.path("seconds")
                                        .valueStream()
                                        .mapToLong(second -> sum(second.path("answers")))
                                        .sum()
                                >= answers.size());

        JsonNode totals = traffic.path("answers");
        assertThat(sum(totals)).isEqualTo(answers.size());
        assertThat(totals.path("reserved").asLong()).isEqualTo(10);
        assertThat(totals.path("waiting").asLong()).isEqualTo(1);
        assertThat(totals.path("rate_limited").asLong()).isEqualTo(byStatus.get(429));
        assertThat(totals.path("refused").asLong()
                        + totals.path("sold_out_at_gateway").asLong(0))
                .isEqualTo(byStatus.get(409));
        assertThat(traffic.path("seconds").valueStream().filter(second -> sum(second.path("answers")) > 0))
                .allSatisfy(second -> assertThat(second.path("p50Millis").asDouble())
                        .isPositive()
                        .isLessThanOrEqualTo(second.path("p99Millis").asDouble()));
    }

    @Test
    void theSlowLogNamesACommandAndItsKeyButNoValue() {
        // Counted, because TIME stands still in a script.
        String busy = "local n = 0 for i = 1, 1e7 do n = n + i end";
        shop.redis.commands().eval(busy, ScriptOutputType.STATUS, new String[] {"slow-key"}, "a secret");

        Answer log = shop.admin().get("/api/admin/slow-log").expect(200);

        assertThat(log.each("items", "command")).contains("EVAL slow-key");
        assertThat(log.toString()).doesNotContain("secret");
    }

    @Test
    void aCrowdIsBoundedAndCannotBeAimed() {
        shop.admin()
                .post("/api/admin/crowd", Map.of("buyers", 50_001, "stock", 1, "seconds", 1))
                .expectProblem(400, "invalid_request", "buyers");
        shop.admin()
                .post(
                        "/api/admin/crowd",
                        Map.of(
                                "buyers",
                                1,
                                "stock",
                                1,
                                "seconds",
                                1,
                                "url",
                                shop.gateway(1).url()))
                .expectProblem(400, "invalid_request", "url");
    }

    @Test
    void onlyTheAdminSeesThem() {
        Client buyer = shop.newBuyer();
        Stream.of("crowd", "slow-log", "set-aside", "sales", "sales/1/traffic")
                .forEach(route -> buyer.get("/api/admin/" + route).expectProblem(403, "forbidden"));
    }

    private static long sum(JsonNode answers) {
        return answers.valueStream().mapToLong(JsonNode::asLong).sum();
    }
}
