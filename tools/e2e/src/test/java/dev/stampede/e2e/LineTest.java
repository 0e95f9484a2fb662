package dev.stampede.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.e2e.shop.TicketStream;
import dev.stampede.testkit.Deadlines;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The line as buyers meet it. Its finer rules are tested against the scripts, in the seckill module. */
class LineTest {

    private final Shop shop = Shop.SHARED;
    private final Client alice = shop.newBuyer();
    private final Client bob = shop.newBuyer();

    @AfterEach
    void heal() {
        shop.heal();
    }

    @Test
    void theSeedIsSecretUntilTheStartAndThenMatchesItsHash() throws Exception {
        Deadlines.keptBy(() -> {
            Instant start = Instant.now().plusSeconds(3);
            Sale sale = Sale.withStock(1, "lineOpensAt", Instant.now().minusSeconds(1), "startsAt", start);
            Answer before = sale.show();
            Answer ticket = sale.join(alice).expect(202);
            var tooEarly = List.of(sale.buy(bob), shop.admin().get("/api/admin/sales/" + sale.id() + "/draw"));
            Deadlines.stillBefore(start);

            tooEarly.forEach(answer -> answer.expectProblem(409, "not_started"));
            assertThat(before.body().has("seed")).isFalse();
            assertThat(ticket.text("status")).isEqualTo("waiting");
            assertThat(ticket.body().has("position")).isFalse();

            await().until(() -> sale.ticketStatuses(alice).equals(List.of("ordered")));

            byte[] hash = MessageDigest.getInstance("SHA-256")
                    .digest(sale.show().text("seed").getBytes(UTF_8));
            assertThat(HexFormat.of().formatHex(hash)).isEqualTo(before.text("seedHash"));
            // Its time to pay starts with the order, not with the wait.
            assertThat(Instant.parse(new Order(alice, ticket.text("id")).show().text("payBy")))
                    .isAfter(start.plusSeconds(299));
        });
    }

    @Test
    void whatCannotJoinOrLeaveIsNamed() {
        Instant later = Instant.now().plusSeconds(600);
        Sale.create(1, "lineOpensAt", later).expectProblem(400, "invalid_request", "lineOpensAt");
        Sale.withStock(1, "startsAt", later).join(alice).expectProblem(409, "not_started");
        Sale.withStock(1, "startsAt", later, "lineOpensAt", later.minusSeconds(1))
                .join(alice)
                .expectProblem(409, "not_started");

        Sale sale = Sale.withStock(1, "limitPerBuyer", 2);
        sale.buy(alice, "k", Map.of("wait", true, "quantity", 2)).expectProblem(400, "invalid_request", "quantity");
        String won = sale.buy(alice, "k", Map.of("wait", true)).expect(202).text("id");
        sale.buy(alice, "k", null).expectProblem(422, "key_reused");
        String waiting = sale.join(bob).expect(202).text("id");

        sale.leave(alice, won).expectProblem(409, "not_waiting");
        sale.leave(alice, waiting).expectProblem(404, "not_found");
        sale.leave(bob, "nonsense").expectProblem(404, "not_found");
        sale.leave(bob, waiting).expect(204);
        sale.leave(bob, waiting).expect(204);
        assertThat(sale.ticketStatuses(bob)).containsExactly("left");

        shop.anonymous().get(sale.events()).expectProblem(401, "unauthenticated");
        alice.get(new Sale("999999999").events()).expectProblem(404, "not_found");
    }

    @Test
    void everyUnitThatComesBackGoesToTheHeadOfTheLineWithinASecond() {
        Deadlines.keptBy(() -> {
            Sale sale = Sale.withStock(3);
            var buyers = shop.newBuyers(9);
            Order cancelled = Order.in(sale, buyers.get(0));
            Order expired = Order.in(sale, buyers.get(1));
            Order refunded = Order.in(sale, buyers.get(2)).paid();
            sale.buy(alice).expectProblem(409, "sold_out");
            var line = buyers.subList(3, 9);
            assertThat(line.stream().map(buyer -> sale.join(buyer).expect(202).number("position")))
                    .containsExactly(1, 2, 3, 4, 5, 6);

            List<Runnable> returns = List.of(
                    () -> cancelled.cancel().expect(200),
                    () -> refunded.refund().expect(200),
                    () -> sale.restock(1, "k").expect(200),
                    () -> {
                        expired.set("pay_by = created_at");
                        expired.awaitStatus("expired");
                    });
            for (int i = 0; i < returns.size(); i++) {
                Client head = line.get(i);
                returns.get(i).run();
                Deadlines.within(
                        Duration.ofSeconds(1),
                        () -> await().pollInterval(Duration.ofMillis(50))
                                .until(() -> !sale.ticketStatuses(head).contains("waiting")));
                sale.buy(alice).expectProblem(409, "sold_out");
            }

            assertThat(sale.settle().number("waiting")).isEqualTo(2);
            assertThat(sale.liveOrders("buyer_id"))
                    .containsExactlyInAnyOrderElementsOf(
                            line.stream().limit(4).map(Client::accountId).toList());
            sale.close();
            assertThat(sale.ticketStatuses(line.getLast())).containsExactly("missed");
        });
    }

    @Test
    void aStreamFollowsItsTicketsAndAReconnectToAnotherGatewayMissesNothing() {
        Sale sale = Sale.withStock(1);
        Order first = Order.in(sale, shop.newBuyer());
        String bobs = sale.join(bob).text("id");

        try (var stream = new TicketStream(sale, alice.via(shop.gateway(1)))) {
            stream.awaitState("");
            sale.join(alice).expect(202);
            stream.awaitState("waiting2");
            sale.leave(bob, bobs).expect(204);
            stream.awaitState("waiting1");
            assertThat(stream.states()).doesNotHaveDuplicates();
        }
        first.cancel().expect(200);
        sale.settle();

        try (var stream = new TicketStream(sale, alice.via(shop.gateway(0)))) {
            stream.awaitState("ordered");
            shop.redis.kill();
            shop.heal();
            new Order(alice, sale.liveOrders("id").getFirst()).cancel().expect(200);
            stream.awaitState("released");
            assertThat(stream.states()).containsExactly("ordered", "released");
        }
    }

    @Test
    void killingSeckillDuringTheDrawLosesAndRepeatsNobody() throws Exception {
        // More than the backlog holds, so with the order service frozen the draw must stop half way.
        int stock = Shop.MAX_BACKLOG + 200;
        Sale sale = Sale.withStock(
                stock,
                "lineOpensAt",
                Instant.now().minusSeconds(1),
                "startsAt",
                Instant.now().plusSeconds(1800));
        var buyers = shop.buyers(stock + 300);
        var tickets = Crowd.all(buyers, sale::join);
        shop.instancesOf("order").forEach(Instance::freeze);

        shop.mysql.query("seckill", "UPDATE sales SET starts_at = line_opens_at WHERE id = ?", sale.id());
        shop.redis.commands().hset(sale.key(), "startsAt", "0");
        shop.redis.commands().zadd(sale.dueLines(), 0, sale.id());
        await().pollInterval(Duration.ofMillis(1))
                .until(() -> shop.redis.commands().llen(sale.key() + ":served") > 0);
        shop.instancesOf("seckill").forEach(Instance::kill);
        assertThat(shop.redis.commands().llen(sale.key() + ":served")).isLessThan(stock);
        shop.heal();

        assertThat(sale.settle().number("waiting")).isEqualTo(300);
        var hmac = Mac.getInstance("HmacSHA256");
        hmac.init(new SecretKeySpec(sale.show().text("seed").getBytes(UTF_8), "HmacSHA256"));
        var ticketByRank = new TreeMap<String, String>();
        for (int i = 0; i < buyers.size(); i++) {
            byte[] rank = hmac.doFinal(buyers.get(i).accountId().getBytes(UTF_8));
            ticketByRank.put(
                    HexFormat.of().formatHex(rank), tickets.get(i).expect(202).text("id"));
        }
        assertThat(sale.liveOrders("id").stream().sorted().toList())
                .isEqualTo(ticketByRank.values().stream().limit(stock).sorted().toList());
    }
}
