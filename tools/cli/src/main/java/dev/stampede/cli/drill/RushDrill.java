package dev.stampede.cli.drill;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.stampede.cli.crowd.ScriptedCrowd;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.report.DrillReport;
import dev.stampede.cli.report.RushReport;
import dev.stampede.cli.report.RushReport.Codes;
import dev.stampede.cli.report.RushReport.Latencies;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Client;
import dev.stampede.cli.targets.Sales;
import dev.stampede.cli.targets.Topology;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import java.util.List;
import java.util.Map;

/** Compares 2,000 winners who ask for their payment codes at once with callers who take turns, before and after them. */
record RushDrill(Drill.Run run, History history, Sales sales, List<Buyer> buyers) {
    private static final int WINNERS = 2000;
    private static final int TURN_TAKERS = 600;
    private static final int AT_A_TIME = 8;

    static final Drill DRILL = new Drill(
            "payment-rush",
            "2,000 winners ask for a payment code at once, beside another sale",
            new Drill.Layout("the payment rush", Topology.SINGLE, 1, false, Map.of()),
            RushDrill::runOn);

    private static DrillReport runOn(Drill.Run run) {
        List<Buyer> buyers = run.shop().createBuyers(WINNERS);
        return new RushDrill(run, run.history(), new Sales(run.shop()), buyers).measure();
    }

    private DrillReport measure() {
        String before = saleWithWinners(TURN_TAKERS);
        String after = saleWithWinners(TURN_TAKERS);
        String rushSale = saleWithWinners(WINNERS);
        String otherSale = openSale();
        try (ScriptedCrowd others = run.crowd(200, Retry.NEVER)) {
            // Twenty purchases a second. Each has its own thread, so that a slow one does not hold up the next.
            others.start(() -> {
                for (int n = 0; others.goesOnAfter(50); n++) {
                    Client buyer = others.clientOf(buyers.get(n % WINNERS));
                    others.start(() -> buyer.buy(otherSale, 1));
                }
            });
            Waiting.pause(3000);
            Latencies calm = Latencies.of(history.where(it -> it.isIn(otherSale)));
            Codes turnsBefore = askForCodes(before, AT_A_TIME);

            // One order in twenty is due before the shop can have served them all. None of these may expire.
            sql("UPDATE stampede_order.orders SET pay_by = NOW(3) + INTERVAL 8 SECOND"
                    + " WHERE buyer_id % 20 = 0 AND sale_id = " + rushSale);
            long rushFrom = history.now();
            Codes rush = askForCodes(rushSale, WINNERS);
            Latencies inRush = Latencies.of(history.where(it -> it.isIn(otherSale) && it.answeredAt() >= rushFrom));

            Codes turnsAfter = askForCodes(after, AT_A_TIME);
            others.finish();
            double turnsPerSecond =
                    (turnsBefore.codes() + turnsAfter.codes()) / (turnsBefore.seconds() + turnsAfter.seconds());
            long prepays = Long.parseLong(sql("SELECT COALESCE(SUM(prepays), 0) FROM stampede_order.payments"
                    + " JOIN stampede_order.orders ON id = order_id WHERE sale_id = " + rushSale));
            int failures =
                    history.where(it -> it.isIn(otherSale) && !it.succeeded()).size();
            return new RushReport(DRILL.name(), turnsPerSecond, rush, prepays, calm, inRush, failures);
        }
    }

    /** Returns once every winner's order is stored. */
    private String saleWithWinners(int count) {
        String saleId = openSale();
        try (ScriptedCrowd crowd = run.crowd(32, Retry.AS_TOLD)) {
            buyers.subList(0, count)
                    .forEach(buyer -> crowd.start(() -> crowd.clientOf(buyer).buy(saleId, 1)));
            crowd.awaitScripts();
        }
        Failure.when(winnersOf(saleId).size() < count, "not every buyer could buy in sale " + saleId);
        run.reader(null).awaitRest(sales.all());
        return saleId;
    }

    /** Each of the {@code atOnce} callers has a connection of its own, and asks again as {@code Retry-After} says. */
    private Codes askForCodes(String saleId, int atOnce) {
        Map<String, Buyer> buyersById = buyers.stream().collect(toMap(Buyer::id, buyer -> buyer));
        try (ScriptedCrowd crowd = run.crowd(atOnce, Retry.AS_TOLD)) {
            // Like a winner's browser, which is still connected from the purchase.
            crowd.connectAll();
            long from = history.now();
            for (Exchange won : winnersOf(saleId)) {
                Client winner = crowd.clientOf(requireNonNull(buyersById.get(won.buyerId())));
                crowd.start(() -> winner.askForCode(won.answer().id()));
            }
            crowd.awaitScripts();
            double seconds = (history.now() - from) / 1000.0;
            return Codes.of(history.where(it -> it.is(Action.GET_CODE) && it.sentAt() >= from), seconds);
        }
    }

    private List<Exchange> winnersOf(String saleId) {
        return history.where(it -> it.isAccepted() && it.isIn(saleId));
    }

    private String openSale() {
        return sales.open(run.shop().offSaleProduct("Payment rush"), 1_000_000, "counter", 100)
                .id();
    }

    private String sql(String statement) {
        return run.throwaway().sql(statement);
    }
}
