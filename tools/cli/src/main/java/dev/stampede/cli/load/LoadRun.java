package dev.stampede.cli.load;

import dev.stampede.cli.crowd.Buyer;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.crowd.PurchaseRequests;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Terminal;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One run from start to end: open the sales, send the crowd, wait for the orders, check them, close the sales. */
public record LoadRun(Shop shop, Plan plan, Terminal terminal, Consumer<String> announce) {
    /** One of many runs: it shows its progress, but does not announce its steps. */
    public static LoadRun quiet(Shop shop, Plan plan, Terminal terminal) {
        return new LoadRun(shop, plan, terminal, _ -> {});
    }

    public Report with(List<Buyer> buyers) throws InterruptedException {
        List<String> saleIds = openSales();
        var check = new OrderCheck(shop, plan, saleIds, terminal);
        var usage = new UsageSampler(shop);
        PayPlan pay = plan.pay();
        if (pay == null) {
            Crowd.Result crowd = sendCrowd(buyers, saleIds, usage, check::record);
            announce.accept("Checking the orders");
            return Report.of(plan, crowd, usage.busiestFirst(), check.run(crowd.tally(), null));
        }
        try (var payers = new Payers(shop.url(), pay, terminal)) {
            Crowd.Result crowd = sendCrowd(buyers, saleIds, usage, purchase -> {
                check.record(purchase);
                payers.record(purchase);
            });
            announce.accept(
                    "Waiting for each order to be paid, or to expire after %d s".formatted(pay.withinSeconds()));
            var payments = new PaymentCheck(shop, plan, terminal, payers.finish());
            return Report.of(plan, crowd, usage.busiestFirst(), check.run(crowd.tally(), payments));
        }
    }

    private List<String> openSales() {
        String productId = shop.offSaleProduct("Load test");
        return Stream.generate(() -> shop.openSale(
                        productId,
                        plan.stock(),
                        plan.stockMode(),
                        plan.limitPerBuyer(),
                        Plan.SALE_LENGTH,
                        plan.payWithin()))
                .limit(plan.sales())
                .toList();
    }

    private Crowd.Result sendCrowd(
            List<Buyer> buyers, List<String> saleIds, UsageSampler usage, Consumer<Purchase> onFinished) {
        String target = saleIds.size() == 1 ? "sale " + saleIds.getFirst() : saleIds.size() + " sales";
        // CrowdRun reads the sale's id from this line, for the control room.
        announce.accept("Sending %,d buyers to %s at %s".formatted(plan.buyers(), target, shop.url()));
        // A sample takes a second, and a flash sale is over in two or three.
        if (plan.steady() != null) {
            usage.start();
        }
        try {
            return Crowd.send(
                    PurchaseRequests.toBuy(shop.url(), buyers, saleIds),
                    plan.schedule(),
                    new Crowd.Behaviour(plan.connections(), plan.retry(), 0),
                    terminal,
                    onFinished);
        } finally {
            usage.stop();
        }
    }
}
