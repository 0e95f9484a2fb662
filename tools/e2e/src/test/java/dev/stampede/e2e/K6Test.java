package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shipped k6 plan, run by a real k6. */
class K6Test {
    private static final int THRESHOLD_CROSSED = 99;

    private final Shop shop = Shop.SHARED;

    @Test
    void moreIterationsThanBuyersSellTheStockAndFailNoRequest() {
        Program k6 = k6("iterations", "--vus 5 --iterations 250 -e BUYERS=100 -e STOCK=50");

        assertThat(k6.run()).as(k6::log).isZero();
        assertThat(Sale.latest().liveOrders("buyer_id")).hasSize(50).doesNotHaveDuplicates();
    }

    @Test
    void theArrivalRateScenarioMakesAnOrderOfEveryPurchase() {
        Program k6 = k6("steady", "-e BUYERS=10 -e RATE=20 -e DURATION=2s -e CONNECTIONS=50");

        assertThat(k6.run()).as(k6::log).isZero();
        assertThat(Sale.latest().liveOrders("id")).hasSizeBetween(39, 41);
    }

    @Test
    void requestsThatFailFailTheRun() {
        // One buyer is far over their rate limit.
        Program k6 = k6("limited", "-e BUYERS=1 -e RATE=200 -e DURATION=1s -e CONNECTIONS=80");

        assertThat(k6.run()).as(k6::log).isEqualTo(THRESHOLD_CROSSED);
        assertThat(k6.log()).containsPattern("thresholds on metrics .*http_req_failed");
    }

    @Test
    void aRestockFailsNothing() {
        Sale before = Sale.withStock(1);
        Program k6 = k6("restock", "-e BUYERS=50 -e STOCK=5 -e RATE=10 -e DURATION=6s -e CONNECTIONS=50");
        var exit = CompletableFuture.supplyAsync(k6::run, Thread::startVirtualThread);

        Sale sale = await().until(Sale::latest, latest -> !latest.equals(before));
        sale.restock(3, "more").expect(200);

        assertThat(exit.join()).as(k6::log).isZero();
        assertThat(sale.liveOrders("id")).hasSizeBetween(5, 8);
    }

    private Program k6(String run, String flags) {
        String plan = Repository.ROOT.resolve("infra/load/k6.js").toString();
        List<String> command = Stream.concat(
                        Stream.of(("k6 run --quiet --no-usage-report --address= " + flags).split(" ", -1)),
                        Stream.of(plan))
                .toList();
        return new Program("k6-" + run, command)
                .with("STAMPEDE_URL", shop.gateway(0).url());
    }
}
