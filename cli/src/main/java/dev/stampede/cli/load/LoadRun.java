package dev.stampede.cli.load;

import dev.stampede.cli.shop.Audit;
import dev.stampede.cli.shop.Http;
import dev.stampede.cli.shop.Order;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run from start to end: open the sales, send the crowd, wait for the orders, check them, close the sales. */
record LoadRun(Shop shop, Plan plan, Terminal terminal) {
    Report with(List<Buyer> buyers) throws InterruptedException {
        List<String> saleIds = openSales();
        Duration shopAhead = shopClockAhead();
        PayPlan pay = plan.pay();
        if (pay == null) {
            Tally tally = sendCrowd(buyers, saleIds, _ -> {});
            terminal.note("Checking the orders");
            return check(saleIds, tally, shopAhead, null);
        }
        try (var payers = new Payers(shop.url(), pay, terminal)) {
            Tally tally = sendCrowd(buyers, saleIds, payers::won);
            terminal.note("Waiting for each order to be paid, or to expire after %d s".formatted(pay.withinSeconds()));
            return check(saleIds, tally, shopAhead, new PaymentCheck(shop, plan, terminal, payers.finish()));
        }
    }

    private Report check(List<String> saleIds, Tally tally, Duration shopAhead, @Nullable PaymentCheck payments)
            throws InterruptedException {
        Instant start = tally.start().plus(shopAhead);
        var settling = new Settling(shop, plan, terminal);
        List<Audit> audits = new ArrayList<>();
        var rowTimes = new LongSummaryStatistics();
        List<String> problems = new ArrayList<>(tally.unexpectedAnswers(Purchase.ACCEPTED, Purchase.SOLD_OUT));
        for (String saleId : saleIds) {
            Audit audit = settling.await(saleId);
            List<Order> stored = shop.orders(saleId);
            problems.addAll(Settling.problemsWith(audit));
            tally.receipts(saleId)
                    .problemsWith(stored, plan.ordersPerSale() + Resales.among(stored, plan.stock()))
                    .forEach(problem -> problems.add("sale " + saleId + ": " + problem));
            if (payments != null) {
                payments.addSale(stored, audit);
            }
            audits.add(audit);
            stored.forEach(order ->
                    rowTimes.accept(Duration.between(start, order.createdAt()).toNanos()));
            shop.closeSale(saleId);
            terminal.progress("sales checked", audits.size(), saleIds.size());
        }

        Duration untilLastRow = Duration.ofNanos(Math.max(0, rowTimes.getMax()));
        Report.Payments totals = null;
        if (payments != null) {
            problems.addAll(payments.problems());
            totals = payments.totals();
        }
        return Report.of(plan, tally, rowTimes.getCount(), untilLastRow, totals, audits, problems);
    }

    private List<String> openSales() {
        String productId = shop.createProduct("Load test");
        return Stream.generate(() ->
                        shop.openSale(productId, plan.stock(), plan.stockMode(), Plan.SALE_LENGTH, plan.payWithin()))
                .limit(plan.sales())
                .toList();
    }

    /** The least difference that explains the shop's time: zero on one host, else right to within a round trip. */
    private Duration shopClockAhead() {
        Instant asked = Instant.now();
        Instant shopTime = shop.time();
        Instant answered = Instant.now();
        if (shopTime.isBefore(asked)) {
            return Duration.between(asked, shopTime);
        }
        return shopTime.isAfter(answered) ? Duration.between(answered, shopTime) : Duration.ZERO;
    }

    private Tally sendCrowd(List<Buyer> buyers, List<String> saleIds, Consumer<Purchase> onAccepted) {
        String target = saleIds.size() == 1 ? "sale " + saleIds.getFirst() : saleIds.size() + " sales";
        terminal.note("Sending %,d buyers to %s at %s".formatted(buyers.size(), target, shop.url()));
        try (Http http = new Http(shop.url(), plan.connections())) {
            return new Crowd(http, plan, null, terminal, onAccepted).rush(buyers, saleIds);
        }
    }
}
