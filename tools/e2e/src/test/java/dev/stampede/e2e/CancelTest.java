package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Deadlines;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A unit returns once, and soon. */
class CancelTest {

    private final Shop shop = Shop.SHARED;
    private final Client owner = shop.newBuyer();
    private final Client next = shop.newBuyer();

    @AfterEach
    void heal() {
        shop.heal();
    }

    @ParameterizedTest
    @CsvSource({"0,counter", "1,tokens"})
    void tenParallelCancelsReturnOneUnitWhichSellsWithinASecond(int gateway, String mode) {
        Deadlines.keptBy(() -> {
            Sale sale = Sale.withStock(1, "stockMode", mode);
            String order = sale.order(owner);
            Client waiting = next.via(shop.gateway(gateway));
            Stream.of(0, 1).forEach(i -> sale.buy(next.via(shop.gateway(i))).expectProblem(409, "sold_out"));

            var cancels =
                    Crowd.all(IntStream.range(0, 10).boxed().toList(), i -> cancel(owner.via(shop.gateway(i)), order));

            assertThat(cancels)
                    .allSatisfy(answer ->
                            assertThat(answer.expect(200).text("status")).isEqualTo("cancelled"));
            Deadlines.within(
                    Duration.ofSeconds(1),
                    () -> await().pollInterval(Duration.ofMillis(50))
                            .until(() -> sale.buy(waiting).accepted()));
            sale.buy(shop.newBuyer()).expectProblem(409, "sold_out");
            assertThat(sale.settle().number("available")).isZero();
            assertThat(sale.liveOrders("buyer_id")).containsExactly(next.accountId());
            assertThat(sale.ticketStatuses(owner)).containsExactly("released");
        });
    }

    @Test
    @Tag("quick")
    void aBuyerWhoCancelledMayBuyAgain() {
        Sale sale = Sale.withStock(5);
        cancel(owner, sale.order(owner)).expect(200);
        sale.settle();

        sale.order(owner);

        assertThat(sale.ticketStatuses(owner)).containsExactly("ordered", "released");
    }

    @Test
    void nobodyCancelsAnotherBuyersOrder() {
        Sale sale = Sale.withStock(1);
        String order = sale.order(owner);
        cancel(next, order).expectProblem(404, "not_found");
        assertThat(sale.liveOrders("id")).containsExactly(order);
    }

    @Test
    void aCancellationThatRedisMissedReturnsItsUnitLater() {
        Sale sale = Sale.withStock(1);
        String order = sale.order(owner);
        shop.redis.kill();

        cancel(owner, order).expect(200);

        assertThat(shop.mysql.query(
                        "order", "SELECT id FROM outbox WHERE kind = 'order_report' AND lane = ?", sale.id()))
                .hasSize(1);
        shop.heal();
        assertThat(sale.settle().number("available")).isEqualTo(1);
    }

    private static Answer cancel(Client buyer, String order) {
        return buyer.post("/api/orders/" + order + "/cancel", null);
    }
}
