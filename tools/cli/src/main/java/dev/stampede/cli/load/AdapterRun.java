package dev.stampede.cli.load;

import dev.stampede.cli.adapter.Target;
import dev.stampede.cli.adapter.WatchedSale;
import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.Finding;
import dev.stampede.cli.checker.OrderWait;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.crowd.PurchaseRequests;
import dev.stampede.cli.crowd.ScriptedCrowd;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.report.LoadReport;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run of {@code load} against another seckill: open the sales, send the crowd, watch the orders arrive, check them. */
public record AdapterRun(Target target, Plan plan, List<Buyer> buyers, Terminal terminal) {

    public record Result(LoadReport report, History history, List<Finding> findings) {}

    /** {@code longestWait} is how long orders may keep arriving after the crowd. */
    public Result run(Duration longestWait) {
        List<WatchedSale> sales = Stream.generate(() -> target.openSale(plan.stock()))
                .limit(plan.size().sales())
                .toList();
        var requests = new PurchaseRequests(
                target.url(), buyers, sales.stream().map(WatchedSale::id).toList(), Action.BUY, target);
        var behaviour = new Crowd.Behaviour(
                requests,
                plan.schedule(),
                plan.size().connections(),
                plan.size().retry(),
                0);
        var history = new History(Duration.ZERO);

        Crowd.Result crowd;
        try (var beside = new ScriptedCrowd(target.url(), 1, Retry.NEVER, history)) {
            beside.start(() -> watch(sales, beside));
            crowd = Crowd.send(behaviour, history, terminal, null);
            beside.finish();
        }
        List<Finding> findings = new OrderWait(sales, history, target.adapter().lag(), longestWait).run(sale -> {
            terminal.progress(() -> "%,d orders stored".formatted(sale.orders().size()));
            return false;
        });
        sales.forEach(target::closeSale);

        var wonAt = new HashMap<List<String>, Long>();
        history.where(Exchange::isAccepted)
                .forEach(win -> wonAt.put(List.of(win.saleId(), win.buyerId()), win.answeredAt()));
        var orders = new HashMap<String, Order>();
        for (WatchedSale sale : sales) {
            for (Order order : sale.orders()) {
                orders.put(
                        order.id(), sale.asStored(order, wonAt.getOrDefault(List.of(sale.id(), order.buyerId()), 0L)));
            }
        }
        var records = new ShopRecords(List.of(), orders, Map.of(), history.now());
        List<Breach> breaches = findings.stream().map(Finding::asBreach).toList();
        LoadReport report =
                LoadReport.of(plan, crowd, List.of(), new LoadReport.Findings(history, records, breaches, null));
        return new Result(report, history, findings);
    }

    /** The list has no times, so it is read again and again during the crowd. */
    private static void watch(List<WatchedSale> sales, ScriptedCrowd beside) {
        long pause = 50;
        while (beside.goesOnAfter(pause)) {
            Instant lookedAt = Instant.now();
            try {
                sales.stream()
                        .filter(sale -> sale.orders().size() < sale.stock())
                        .forEach(WatchedSale::refresh);
            } catch (Failure overloaded) {
                // If it still fails once the crowd is over, that ends the run.
            }
            pause = 50 + 5 * Duration.between(lookedAt, Instant.now()).toMillis();
        }
    }
}
