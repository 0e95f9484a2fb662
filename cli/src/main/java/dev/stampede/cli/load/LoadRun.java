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
import java.util.Set;
import java.util.stream.Stream;

/** One run from start to end: open the sales, send the crowd, wait for the orders, check them, close the sales. */
record LoadRun(Shop shop, Plan plan, Terminal terminal) {
    private static final Set<String> EXPECTED_OUTCOMES = Set.of(Purchase.ACCEPTED, Purchase.SOLD_OUT, Purchase.UNKNOWN);
    // An audit scans the sale's orders, so asking more often would slow what it waits for.
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
    private static final Duration STALL_LIMIT = Duration.ofSeconds(90);

    Report with(List<Buyer> buyers) throws InterruptedException {
        List<String> saleIds = openSales();
        Duration shopAhead = shopClockAhead();
        Tally tally = sendCrowd(buyers, saleIds);
        Instant start = tally.start().plus(shopAhead);

        terminal.note("Checking the orders");
        List<Audit> audits = new ArrayList<>();
        var rowTimes = new LongSummaryStatistics();
        List<String> problems = new ArrayList<>(unexpectedAnswers(tally));
        for (String saleId : saleIds) {
            Audit audit = settledAudit(saleId);
            List<Order> stored = shop.orders(saleId);
            if (!audit.settled()) {
                problems.add("sale %s did not settle: %d units are queued".formatted(saleId, audit.queued()));
            }
            tally.receipts(saleId)
                    .problemsWith(stored, plan.ordersPerSale())
                    .forEach(problem -> problems.add("sale " + saleId + ": " + problem));
            audits.add(audit);
            stored.forEach(order ->
                    rowTimes.accept(Duration.between(start, order.createdAt()).toNanos()));
            shop.closeSale(saleId);
            terminal.progress("sales checked", audits.size(), saleIds.size());
        }

        Duration untilLastRow = Duration.ofNanos(Math.max(0, rowTimes.getMax()));
        return Report.of(plan, tally, rowTimes.getCount(), untilLastRow, audits, problems);
    }

    private List<String> openSales() {
        String productId = shop.createProduct("Load test");
        return Stream.generate(() -> shop.openSale(productId, plan.stock(), plan.stockMode(), Plan.SALE_LENGTH))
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

    private Tally sendCrowd(List<Buyer> buyers, List<String> saleIds) {
        String target = saleIds.size() == 1 ? "sale " + saleIds.getFirst() : saleIds.size() + " sales";
        terminal.note("Sending %,d buyers to %s at %s".formatted(buyers.size(), target, shop.url()));
        try (Http http = new Http(shop.url(), plan.connections())) {
            return new Crowd(http, plan, terminal).rush(buyers, saleIds);
        }
    }

    private static List<String> unexpectedAnswers(Tally tally) {
        return tally.outcomes().keySet().stream()
                .filter(outcome -> !EXPECTED_OUTCOMES.contains(outcome))
                .map(outcome -> "%d purchases were answered %s".formatted(tally.count(outcome), outcome))
                .toList();
    }

    /** Waits as long as the queue keeps shrinking. */
    private Audit settledAudit(String saleId) throws InterruptedException {
        Audit audit = shop.audit(saleId);
        Instant movedAt = Instant.now();
        while (!audit.settled() && Instant.now().isBefore(movedAt.plus(STALL_LIMIT))) {
            terminal.progress("orders stored", audit.unpaid() + audit.paid(), plan.ordersPerSale());
            Thread.sleep(POLL_INTERVAL);
            long queuedBefore = audit.queued();
            audit = shop.audit(saleId);
            if (audit.queued() < queuedBefore) {
                movedAt = Instant.now();
            }
        }
        return audit;
    }
}
