package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Cart;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reconciliation, repair, and what keeps Redis from growing. */
class UpkeepTest {
    private final Shop shop = Shop.SHARED;
    private final Client alice = shop.newBuyer();

    @Test
    void driftIsReportedAndARepairUnderACrowdLosesNoTicket() {
        Sale sale = Sale.withStock(600);
        var first = sale.buy(alice).expect(202);
        sale.settle();
        shop.redis.commands().hincrby(sale.key(), "available", -100);
        await().until(() -> drift().contains(sale.id()));

        var answers = new ArrayList<>(Crowd.buying(
                sale,
                shop.buyers(400),
                100,
                () -> shop.admin()
                        .post("/api/admin/sales/" + sale.id() + "/repair", null)
                        .expect(200)));

        answers.add(first);
        sale.expectOrdersFor(answers);
        assertThat(sale.show().number("available")).isEqualTo(199);
        await().until(() -> !drift().contains(sale.id()));
    }

    @Test
    void aRepairKeepsTheLine() {
        Sale sale = Sale.withStock(1);
        Order order = Order.in(sale, alice);
        var waiting = shop.newBuyers(2);
        waiting.forEach(buyer -> sale.join(buyer).expect(202));

        var audit = shop.admin()
                .post("/api/admin/sales/" + sale.id() + "/repair", null)
                .expect(200);

        assertThat(audit.number("waiting")).isEqualTo(2);
        order.cancel().expect(200);
        await().until(() -> sale.ticketStatuses(waiting.getFirst()).equals(List.of("ordered")));
        assertThat(sale.ticketStatuses(waiting.getLast())).containsExactly("waiting");
    }

    @Test
    void aPurchaseInAMissingSaleWaitsForMySqlOutsideTheBatch() throws Exception {
        Sale sale = Sale.withStock(100, "limitPerBuyer", 100);
        Client stray = shop.newBuyer();
        try (Connection connection = shop.mysql.connect("seckill");
                Statement statement = connection.createStatement()) {
            statement.execute("LOCK TABLES sales WRITE");

            stray.once("POST", "/api/sales/999999/purchases", null).expectProblem(503, "unavailable", "being loaded");

            // Its lookup is still stuck, and will be until the lock goes.
            await().until(() -> shop.mysql.isRunning("seckill", "SELECT%FROM sales WHERE id=999999%"));
            IntStream.range(0, 10).forEach(_ -> sale.buy(alice).expect(202));
        }
        stray.post("/api/sales/999999/purchases", null).expectProblem(404, "not_found");
    }

    @Test
    void driftIsStillReportedAfterItsSaleHasEnded() {
        Sale ended = Sale.withStock(10);
        shop.redis.commands().hincrby(ended.key(), "available", -2);
        awaitOnBothInstances(ended);

        ended.close();

        // Once this one is reported, rounds have passed since the end.
        Sale later = Sale.withStock(10);
        shop.redis.commands().hincrby(later.key(), "available", -2);
        awaitOnBothInstances(later);
        assertThat(drift()).contains(ended.id());
        Stream.of(ended, later).forEach(sale -> shop.redis.commands().hincrby(sale.key(), "available", 2));
    }

    @Test
    void anEndedSaleLeavesRedisAndStillAnswers() {
        Sale sale = Sale.withStock(3, "stockMode", "tokens", "startsAt", "2020-01-01T00:00:00Z");
        Order order = Order.in(sale, alice);
        sale.settle();
        assertThat(shop.redis.commands().ttl(sale.key())).isEqualTo(-1);
        sale.close();
        await().until(() -> shop.redis.commands().exists(sale.key() + ":traffic") == 1);
        List<String> keys = Stream.concat(Stream.of(sale.key()), shop.redis.commands().keys(sale.key() + ":*").stream())
                .toList();
        assertThat(keys)
                .hasSizeGreaterThan(4)
                .allMatch(key -> shop.redis.commands().ttl(key) > 0);
        assertThat(shop.mysql.query(
                        "order", "SELECT id FROM outbox WHERE kind = 'order_report' AND lane = ?", sale.id()))
                .isEmpty();

        // As it will be a month on.
        shop.mysql.query("seckill", "UPDATE sales SET ends_at = ends_at - INTERVAL 1 MONTH WHERE id = ?", sale.id());

        // Its last audit, if under way just now, loads it once more.
        await().untilAsserted(() -> {
            shop.redis.commands().del(keys.toArray(String[]::new));
            assertThat(sale.show().number("available")).isEqualTo(2);
            sale.buy(alice).expectProblem(409, "ended");
            assertThat(sale.ticketStatuses(alice)).containsExactly("ordered");
            sale.leave(alice, order.id()).expectProblem(409, "not_waiting");
            assertThat(shop.redis.commands().exists(sale.key())).isZero();
        });
        order.cancel().expect(200);
        assertThat(sale.ticketStatuses(alice)).containsExactly("released");
        assertThat(sale.settle().number("available")).isEqualTo(3);
        assertThat(sale.ticketStatuses(alice)).containsExactly("released");
        assertThat(shop.redis.commands().ttl(sale.key())).isPositive();
    }

    @Test
    void cartsAndCachesLeaveHalfOfRedisToTheSales() {
        Product inCart = Product.withStock(5, 100);
        Product other = Product.withStock(5, 100);
        Cart cart = new Cart(alice).with(inCart, 1);
        Sale sale = Sale.withStock(1);
        var redis = shop.redis.commands();
        long used = Long.parseLong(redis.info("memory")
                .lines()
                .filter(line -> line.startsWith("used_memory:"))
                .findFirst()
                .orElseThrow()
                .substring(12));
        redis.configSet("maxmemory", Long.toString(used * 7 / 4));
        try {
            other.edit("name", "Not cached");
            alice.once("POST", "/api/cart/items", Map.of("productId", other.id(), "quantity", 1))
                    .expectProblem(503, "unavailable", "no room");
            cart.add(inCart, 1).expect(200);
            assertThat(alice.get("/api/products/" + other.id()).text("name")).isEqualTo("Not cached");
            assertThat(redis.exists("catalog:{product}:" + other.id())).isZero();
            sale.order(alice);
        } finally {
            redis.configSet("maxmemory", "1gb");
        }
    }

    private void awaitOnBothInstances(Sale sale) {
        await().until(() -> Stream.generate(this::drift).limit(4).allMatch(ids -> ids.contains(sale.id())));
    }

    /** As one of the two instances has it. */
    private List<String> drift() {
        return shop.admin().get("/api/admin/drift").expect(200).each("items", "saleId");
    }
}
