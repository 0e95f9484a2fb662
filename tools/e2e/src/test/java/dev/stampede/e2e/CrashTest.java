package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import io.lettuce.core.Consumer;
import io.lettuce.core.Range;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.XReadArgs.StreamOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A 202 is kept, whatever dies. Every kill here is a {@code kill -9}. */
class CrashTest {

    private final Shop shop = Shop.SHARED;

    @AfterEach
    void heal() {
        shop.heal();
    }

    @ParameterizedTest
    @ValueSource(strings = {"order", "seckill", "redis", "mysql"})
    void everyAcceptedPurchaseHasOneOrderAfterAKillMidSale(String victim) {
        Sale sale = Sale.withStock(1500, "stockMode", "tokens");

        var answers = Crowd.buying(sale, shop.buyers(2000), 600, () -> {
            switch (victim) {
                case "redis" -> shop.redis.kill();
                case "mysql" -> shop.mysql.kill();
                default -> shop.instancesOf(victim).forEach(Instance::kill);
            }
            shop.heal();
        });

        assertThat(Crowd.tally(answers)).isEqualTo(Map.of("accepted", 1500L, "sold_out", 500L));
        sale.expectOrdersFor(answers);
        await("the stream is trimmed").until(() -> shop.redis.commands().xlen(sale.stream()) == 0);
    }

    @Test
    void theShopGoesOnWithHalfItsInstancesAndNoAuth() {
        Sale sale = Sale.withStock(1000);
        Client admin = shop.admin();

        var answers = Crowd.buying(sale, shop.buyers(1200), 300, () -> {
            Stream.of("seckill", "order")
                    .forEach(service -> shop.instancesOf(service).getFirst().kill());
            shop.instancesOf("auth").forEach(Instance::freeze);
        });

        assertThat(Crowd.tally(answers)).containsEntry("accepted", 1000L);
        await().until(() -> sale.liveOrders("id").size() == 1000);
        IntStream.range(0, 4)
                .forEach(_ -> admin.once("GET", "/api/orders", null).expect(200));
        shop.heal();
        sale.expectOrdersFor(answers);
    }

    @Test
    @SuppressWarnings("unchecked")
    void whileOrderIsDownTicketsStayReservedAndTheBacklogIsBounded() {
        shop.instancesOf("order").forEach(Instance::kill);
        Sale sale = Sale.withStock(Shop.MAX_BACKLOG + 1);
        var buyers = shop.buyers(Shop.MAX_BACKLOG + 1);
        var answers =
                new ArrayList<>(Crowd.all(buyers.subList(0, Shop.MAX_BACKLOG), buyer -> sale.buy(buyer, "key", null)));

        assertThat(sale.ticketStatuses(buyers.getFirst())).containsExactly("reserved");
        assertThat(sale.buy(buyers.getFirst(), "key", null).expect(202).text("status"))
                .isEqualTo("reserved");
        assertThat(sale.buy(buyers.getFirst())
                        .expectProblem(409, "limit_reached")
                        .each("tickets", "status"))
                .containsExactly("reserved");
        buyers.getLast().once("POST", sale.purchases(), null).expectProblem(503, "unavailable", "waiting to be stored");
        buyers.getLast().once("GET", "/api/orders", null).expectProblem(503, "unavailable", "order service");

        // What a consumer leaves behind when it dies between reading and storing.
        assertThat(shop.redis
                        .commands()
                        .xreadgroup(
                                Consumer.from("order", "dead"),
                                new XReadArgs().count(5),
                                StreamOffset.lastConsumed(sale.stream())))
                .hasSize(5);
        shop.heal();

        answers.add(sale.buy(buyers.getLast()).expect(202));
        sale.expectOrdersFor(answers);
        assertThat(sale.ticketStatuses(buyers.getFirst())).containsExactly("ordered");
    }

    @Test
    void anUnknownOutcomeComesWithAKeyThatIsSafeToRepeat() {
        Sale sale = Sale.withStock(5, "limitPerBuyer", 5);
        Client buyer = shop.newBuyer();
        shop.instancesOf("seckill").forEach(Instance::freeze);

        // The batch waits in a socket, and seckill may decide it when it wakes.
        String key = buyer.once("POST", sale.purchases(), null)
                .expectProblem(503, "unavailable")
                .header("Idempotency-Key");
        shop.heal();

        sale.expectOrdersFor(List.of(sale.buy(buyer, key, null).expect(202)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"counter", "tokens"})
    void aSaleComesBackAfterRedisIsWipedAndSellsNoUnitTwice(String mode) {
        Sale sale = Sale.withStock(1200, "stockMode", mode);
        var buyers = shop.buyers(3000);
        var early = Crowd.all(buyers.subList(0, 600), buyer -> sale.buy(buyer, "early", null));
        sale.settle();

        Crowd.buying(sale, buyers.subList(600, 3000), 200, shop.redis::wipe);

        assertThat(sale.settle().number("unpaid")).isEqualTo(1200);
        assertThat(sale.liveOrders("buyer_id")).hasSize(1200).doesNotHaveDuplicates();
        if (mode.equals("tokens")) {
            assertThat(sale.liveOrders("serials")).doesNotHaveDuplicates();
        }
        assertThat(sale.buy(buyers.getFirst(), "early", null).expect(202).text("id"))
                .isEqualTo(early.getFirst().text("id"));
        sale.buy(buyers.getFirst()).expectProblem(409, "limit_reached");
    }

    @Test
    void aLostSaleIsUnavailableUntilRebuiltAndThenRefusesItsOldTickets() {
        Sale sale = Sale.withStock(1);
        Client unlucky = shop.newBuyer();
        Client lucky = shop.newBuyer();
        shop.instancesOf("order").forEach(Instance::kill);
        String lost = sale.buy(unlucky).expect(202).text("id");
        var entry = shop.redis
                .commands()
                .xrange(sale.stream(), Range.unbounded())
                .getLast()
                .getBody();

        shop.redis.wipe();
        lucky.once("POST", sale.purchases(), null).expectProblem(503, "unavailable", "being loaded");
        shop.heal();
        sale.show();
        // As a consumer would that had read it before the wipe and was slow.
        // The ledger has room: only the epoch stops it.
        shop.redis.commands().xadd(sale.stream(), entry);

        await().until(() -> shop.mysql
                .query("order", "SELECT reason FROM rejections WHERE id = ?", lost)
                .equals(List.of("OLD_EPOCH")));
        sale.expectOrdersFor(List.of(sale.buy(lucky).expect(202)));
    }
}
