package dev.stampede.cli.drill;

import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.Checker;
import dev.stampede.cli.checker.DowntimeCheck;
import dev.stampede.cli.checker.DowntimeCheck.Allowance;
import dev.stampede.cli.crowd.DrillCrowd;
import dev.stampede.cli.crowd.ScriptedCrowd;
import dev.stampede.cli.fault.FaultInjector;
import dev.stampede.cli.fault.FaultPlan;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.report.DrillReport;
import dev.stampede.cli.report.FaultDrillReport;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Client;
import dev.stampede.cli.targets.Sales;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.util.List;

/** The usual drill: open two sales, start the buyers, run a fault plan, and check the records. */
record FaultDrill(Allowance allowance, FaultPlan plan) {
    static final int BUYERS = 200;

    DrillReport run(Drill.Run run) {
        History history = run.history();
        var sales = new Sales(run.shop());
        String productId = run.shop().offSaleProduct("Drill");
        String largeSaleId = sales.open(productId, 1_000_000, "counter", 1000).id();
        String smallSaleId = sales.open(productId, 20, "tokens", 1).id();
        List<Buyer> buyers = run.shop().createBuyers(BUYERS);
        FaultInjector injector = run.injector(largeSaleId);

        long since;
        try (ScriptedCrowd crowd = run.crowd(DrillCrowd.AT_ONCE + 1, Retry.QUICKLY)) {
            new DrillCrowd(crowd, buyers, largeSaleId, smallSaleId).start(run.seed());
            history.awaitPurchases(largeSaleId);
            Waiting.until(
                    "a first payment", () -> !history.confirmed(Action.SCAN).isEmpty());
            if (run.without() == Safeguard.AOF) {
                injector.switchOffAof();
                history.awaitPurchases(largeSaleId);
            }
            since = history.now();
            List<String> failures = injector.run(plan, () -> tryCarts(crowd.clientOf(buyers.getFirst())));
            Failure.when(!failures.isEmpty(), String.join("; ", failures));
            history.awaitPurchases(largeSaleId);
            crowd.finish();
        }
        ShopRecords records =
                run.reader(null).readWhen(sales.all(), Duration.ofMinutes(1), it -> Checker.moneyMatches(history, it));
        sales.closeAll();
        return judge(run.drill().name(), history, records, since);
    }

    /** The first sale of the records is the one that never runs out. The faults came from {@code since} on. */
    FaultDrillReport judge(String name, History history, ShopRecords records, long since) {
        var downtime = new DowntimeCheck(
                history.where(it -> it.answeredAt() >= since),
                records.sales().getFirst().id(),
                since);
        List<Breach> breaches = Checker.check(history, records);
        breaches.addAll(downtime.breaches(allowance));
        List<String> tickets = history.where(Exchange::isAccepted).stream()
                .map(it -> it.answer().id())
                .toList();
        return FaultDrillReport.of(
                name, tickets, records, downtime.longestGap().millis(), downtime.slowestMillis(), breaches);
    }

    private void tryCarts(Client buyer) {
        for (int tries = 0; allowance == Allowance.FULL_CARTS && tries < 5; tries++) {
            buyer.withoutRetry().fillCart("1", 1); // The demo's first product.
        }
    }
}
