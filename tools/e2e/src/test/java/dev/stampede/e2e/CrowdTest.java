package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No oversell, no undersell, and limits hold. */
class CrowdTest {

    private final Shop shop = Shop.SHARED;

    @ParameterizedTest
    @CsvSource({"1,counter", "1,tokens", "100,counter", "100,tokens"})
    @Tag("quick")
    void thousandsOfBuyersGetExactlyTheStock(int stock, String mode) {
        Sale sale = Sale.withStock(stock, "stockMode", mode);

        var answers = Crowd.all(shop.buyers(3000), sale::buy);

        assertThat(Crowd.tally(answers)).isEqualTo(Map.of("accepted", (long) stock, "sold_out", 3000L - stock));
        sale.expectOrdersFor(answers);
        assertThat(sale.liveOrders("buyer_id")).hasSize(stock).doesNotHaveDuplicates();
        assertThat(sale.show().text("state")).isEqualTo("sold_out");
    }

    @Test
    void oneBuyersFiftyRequestsTakeOneUnitAndBurnNone() {
        Sale sale = Sale.withStock(10);
        Client greedy = shop.newBuyer();

        var fifty = Crowd.all(
                IntStream.range(0, 50)
                        .mapToObj(i -> greedy.via(shop.gateway(i)))
                        .toList(),
                sale::buy);
        var others = Crowd.all(shop.buyers(9), sale::buy);

        assertThat(Crowd.tally(fifty)).isEqualTo(Map.of("accepted", 1L, "limit_reached", 49L));
        assertThat(Crowd.tally(others)).isEqualTo(Map.of("accepted", 9L));
        sale.settle();
        assertThat(sale.liveOrders("buyer_id")).hasSize(10).doesNotHaveDuplicates();
    }

    @Test
    void oneKeySentFiftyTimesAtOnceIsOneTicket() {
        Sale sale = Sale.withStock(10, "limitPerBuyer", 10);
        Client buyer = shop.newBuyer();

        var answers = Crowd.all(
                IntStream.range(0, 50).boxed().toList(), i -> sale.buy(buyer.via(shop.gateway(i)), "once", null));

        assertThat(answers.stream().map(answer -> answer.expect(202).text("id")).distinct())
                .hasSize(1);
        assertThat(sale.settle().number("unpaid")).isEqualTo(1);
    }

    @Test
    void aLimitAboveOneHoldsAcrossRequestsAndGateways() {
        Sale sale = Sale.withStock(1000, "limitPerBuyer", 5);
        var tries = shop.buyers(20).stream()
                .flatMap(buyer -> IntStream.range(0, 6).mapToObj(i -> buyer.via(shop.gateway(i))))
                .toList();

        var answers = Crowd.all(tries, buyer -> sale.buy(buyer, 2));

        assertThat(Crowd.tally(answers)).isEqualTo(Map.of("accepted", 40L, "limit_reached", 80L));
        assertThat(sale.settle().number("unpaid")).isEqualTo(80);
    }

    @ParameterizedTest
    @ValueSource(strings = {"counter", "tokens"})
    void aRestockOfFiftyAmidThousandsSellsExactlyFiftyMore(String mode) {
        Sale sale = Sale.withStock(100, "stockMode", mode);
        var restocked = new AtomicBoolean();
        var answers = new ArrayList<>(Crowd.buying(sale, shop.buyers(2000), 100, () -> {
            Crowd.all(List.of(1, 2, 3), _ -> sale.restock(50, "one delivery").expect(200));
            restocked.set(true);
        }));
        // In case the first crowd was through before the units came.
        answers.addAll(Crowd.all(shop.buyers(2100).subList(2000, 2100), sale::buy));

        assertThat(restocked).isTrue();
        assertThat(Crowd.tally(answers)).isEqualTo(Map.of("accepted", 150L, "sold_out", 1950L));
        sale.expectOrdersFor(answers);
        if (mode.equals("tokens")) {
            assertThat(sale.liveOrders("serials"))
                    .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, 150)
                            .mapToObj(serial -> "[" + serial + "]")
                            .toList());
        }
    }

    @Test
    void buyersOfManySalesAtOnceGetEachSalesOwnAnswers() {
        var sales = IntStream.rangeClosed(1, 10).mapToObj(Sale::withStock).toList();
        var buyers = shop.buyers(300);

        var answers = Crowd.all(
                IntStream.range(0, 300).boxed().toList(), i -> sales.get(i % 10).buy(buyers.get(i)));

        for (int i = 0; i < 10; i++) {
            var own = IntStream.iterate(i, n -> n < 300, n -> n + 10)
                    .mapToObj(answers::get)
                    .toList();
            assertThat(Crowd.tally(own)).containsEntry("accepted", i + 1L);
            sales.get(i).expectOrdersFor(own);
        }
    }

    @Test
    void theAuditRaisesNoFalseAlarmWhileUnitsMove() {
        Sale sale = Sale.withStock(1500);
        var buyers = shop.buyers(1500);
        var crowd = CompletableFuture.supplyAsync(() -> Crowd.all(buyers, sale::buy), Thread::startVirtualThread);

        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> {
                    assertThat(sale.audit().body().path("problems")).isEmpty();
                    return crowd.isDone();
                });

        sale.expectOrdersFor(crowd.join());
    }
}
