package dev.stampede.cli.load;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.crowd.Tally;
import dev.stampede.cli.shop.Audit;
import dev.stampede.cli.shop.Order;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tool's own check: it keeps what the buyers were told, then reads every order and compares. Runs once. */
final class OrderCheck {
    /**
     * What the check found.
     *
     * @param untilLastOrder from the start of the crowd
     * @param longestWait the longest time from a 202 to its order
     */
    record Findings(
            long orders,
            Duration untilLastOrder,
            Duration longestWait,
            Report.@Nullable Payments payments,
            List<Audit> audits,
            List<String> problems) {}

    private final Shop shop;
    private final Plan plan;
    private final Terminal terminal;
    private final Duration shopClockAhead;
    private final Map<String, Receipts> receiptsBySale = new LinkedHashMap<>();
    private long orderCount;
    private long untilLastOrderNanos;
    private long longestWaitNanos;

    OrderCheck(Shop shop, Plan plan, List<String> saleIds, Terminal terminal) {
        this.shop = shop;
        this.plan = plan;
        this.terminal = terminal;
        this.shopClockAhead = shop.clockAhead();
        saleIds.forEach(saleId -> receiptsBySale.put(saleId, new Receipts()));
    }

    void record(Purchase purchase) {
        receiptsOf(purchase.saleId()).add(purchase);
    }

    /** Waits for each sale to come to rest, checks it, and closes it. */
    Findings run(Tally tally, @Nullable PaymentCheck payments) throws InterruptedException {
        var settling = new Settling(shop, plan, terminal);
        settling.failIfClosedEarly(tally, receiptsBySale.keySet());
        List<Audit> audits = new ArrayList<>();
        List<String> problems = new ArrayList<>(tally.unexpectedAnswers(Purchase.ACCEPTED, Purchase.SOLD_OUT));
        for (String saleId : receiptsBySale.keySet()) {
            Audit audit = settling.await(saleId);
            List<Order> orders = shop.orders(saleId);
            audits.add(audit);
            problems.addAll(Settling.problemsWith(audit));
            receiptsOf(saleId)
                    .problemsWith(orders, plan.stock(), audit.total())
                    .forEach(problem -> problems.add("sale " + saleId + ": " + problem));
            if (payments != null) {
                payments.addSale(orders, audit);
            }
            timeOrders(orders, receiptsOf(saleId), tally);
            shop.closeSale(saleId);
            terminal.progress("sales checked", audits.size(), receiptsBySale.size());
        }
        if (payments != null) {
            problems.addAll(payments.problems());
        }
        return new Findings(
                orderCount,
                Duration.ofNanos(untilLastOrderNanos),
                Duration.ofNanos(longestWaitNanos),
                payments == null ? null : payments.totals(),
                audits,
                problems);
    }

    /** An order's time is its {@code createdAt}, moved from the shop's clock to ours. */
    private void timeOrders(List<Order> orders, Receipts receipts, Tally tally) {
        Instant start = tally.start().plus(shopClockAhead);
        Map<String, Long> answeredAtByTicket = new HashMap<>();
        receipts.accepted().forEach(receipt -> answeredAtByTicket.put(receipt.ticketId(), receipt.answeredAt()));
        for (Order order : orders) {
            long sinceStart = Duration.between(start, order.createdAt()).toNanos();
            long storedAt = tally.startNanos() + sinceStart;
            long wait = storedAt - answeredAtByTicket.getOrDefault(order.id(), storedAt);
            orderCount++;
            untilLastOrderNanos = Math.max(untilLastOrderNanos, sinceStart);
            longestWaitNanos = Math.max(longestWaitNanos, wait);
            tally.timeline().recordOrder(storedAt);
        }
    }

    private Receipts receiptsOf(String saleId) {
        return requireNonNull(receiptsBySale.get(saleId));
    }
}
