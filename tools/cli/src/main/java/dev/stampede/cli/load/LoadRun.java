package dev.stampede.cli.load;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.Checker;
import dev.stampede.cli.checker.PayerCheck;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.PayPlan;
import dev.stampede.cli.crowd.Payers;
import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.crowd.PurchaseRequests;
import dev.stampede.cli.crowd.ScriptedCrowd;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.History;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.report.LoadReport;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.ProcessUsage;
import dev.stampede.cli.targets.RecordsReader;
import dev.stampede.cli.targets.Sales;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run from start to end: open the sales, send the crowd, read the records, check them, close the sales. */
public record LoadRun(Shop shop, Plan plan, List<Buyer> buyers, Terminal terminal) {
    static final String PRODUCT = "Load test";

    /** {@code announce} gets a line at each step. */
    public LoadReport run(Consumer<String> announce) {
        PayPlan pay = plan.pay();
        Duration payWithin = pay == null ? null : Duration.ofSeconds(pay.withinSeconds());
        // If nobody pays, orders stay payable as long as the sale lasts, so that no unit comes back.
        var sales = new Sales(shop, Plan.SALE_LENGTH, requireNonNullElse(payWithin, Plan.SALE_LENGTH));
        String productId = shop.offSaleProduct(PRODUCT);
        var saleIds = new ArrayList<String>();
        while (saleIds.size() < plan.size().sales()) {
            saleIds.add(sales.open(productId, plan.stock(), plan.size().stockMode(), plan.limitPerBuyer())
                    .id());
        }
        saleIds.forEach(shop::markAsTest);
        String target = saleIds.size() == 1 ? "sale " + saleIds.getFirst() : saleIds.size() + " sales";
        // CrowdRun reads the sale's id from this line, for the control room.
        announce.accept("Sending %,d buyers to %s at %s".formatted(plan.size().buyers(), target, shop.url()));

        var history = new History(shop.clockAhead());
        var usage = new UsageSampler(shop);
        try (var beside = new ScriptedCrowd(shop.url(), Payers.AT_ONCE, Retry.AS_TOLD, history)) {
            // A sample takes a second, and a flash sale is over in two or three.
            if (plan.steady() != null) {
                beside.start(() -> usage.sampleWhile(() -> beside.goesOnAfter(0)));
            }
            Payers payers = pay == null ? null : new Payers(beside, pay);
            Crowd.Result crowd = send(Action.BUY, saleIds, 0, history, payers);
            List<ProcessUsage> processes = usage.busiestFirst();
            announce.accept(
                    pay == null
                            ? "Checking the orders"
                            : "Waiting for each order to be paid, or to expire after %d s"
                                    .formatted(pay.withinSeconds()));
            Map<String, String> payFailures = payers == null ? Map.of() : payers.finish();
            beside.stop();

            ShopRecords records = new RecordsReader(shop, history, terminal, payWithin, true).read(sales.all());
            sales.closeAll();
            return LoadReport.of(plan, crowd, processes, check(history, records, payFailures));
        }
    }

    /** An admin may close a sale at any time. The refusals that follow are right, and leave nothing to judge. */
    Crowd.Result send(Action action, List<String> saleIds, int bots, History history, @Nullable Payers payers) {
        var requests = new PurchaseRequests(shop.url(), buyers, saleIds, action);
        var behaviour = new Crowd.Behaviour(
                requests,
                plan.schedule(),
                plan.size().connections(),
                plan.size().retry(),
                bots);
        Crowd.Result crowd = Crowd.send(behaviour, history, terminal, payers);
        for (String saleId : saleIds) {
            if (crowd.tally().count("ended") > 0
                    && "ended".equals(shop.sale(saleId).state())) {
                saleIds.forEach(shop::closeSale);
                throw new Failure("sale " + saleId + " was closed during the run, so there is no verdict");
            }
        }
        return crowd;
    }

    private LoadReport.Findings check(History history, ShopRecords records, Map<String, String> payFailures) {
        List<Breach> breaches = Checker.check(history, records);
        if (plan.pay() == null) {
            return new LoadReport.Findings(history, records, breaches, null);
        }
        var payers = new PayerCheck(records, payFailures);
        breaches.addAll(0, payers.breaches());
        return new LoadReport.Findings(
                history,
                records,
                breaches,
                LoadReport.Payments.of(records, payers.tooLate().size()));
    }
}
