package dev.stampede.cli.drill;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The buyers' history, compared with the shop's records. It uses nothing of the shop's own audit.
 *
 * @param oversold units past a sale's stock or a buyer's limit, or on sale though an order holds them
 * @param lost units that are neither on sale nor in an order
 * @param ordersMissing tickets of a 202 that have no order
 * @param moneyUnmatched orders for which the sandbox keeps another sum than their status calls for
 * @param secondsUnavailable the longest time without a purchase in the sale that never runs out
 */
record DrillResult(
        String drill,
        int accepted,
        long oversold,
        long lost,
        long ordersMissing,
        long moneyUnmatched,
        double secondsUnavailable,
        double slowestSeconds,
        List<String> breaches) {
    private static final Duration LONGEST_HANG = Duration.ofSeconds(3);
    private static final String HUNG = "a request hung for over 3 s";
    private static final String STOPPED = "buying stopped for too long";
    private static final String ROW = "%-20s %8s %8s %5s %13s %15s %11s %7s  %s";
    static final String HEADING = ROW.formatted(
            "drill", "accepted", "oversold", "lost", "202, no order", "money unmatched", "unavailable", "slowest", "");

    static DrillResult of(Drill drill, BuyerHistory history, ShopRecords records) {
        long oversold = 0;
        long lost = 0;
        for (ShopRecords.Sale sale : records.sales()) {
            var heldByBuyer = records.orders().values().stream()
                    .filter(order -> order.saleId().equals(sale.id()) && order.isLive())
                    .collect(Collectors.groupingBy(
                            ShopRecords.Order::buyerId, Collectors.summingLong(ShopRecords.Order::units)))
                    .values();
            long unaccounted = sale.stock()
                    - sale.available()
                    - heldByBuyer.stream().mapToLong(held -> held).sum();
            lost += Math.max(unaccounted, 0);
            oversold += Math.max(-unaccounted, 0)
                    + heldByBuyer.stream()
                            .mapToLong(held -> Math.max(held - sale.limitPerBuyer(), 0))
                            .sum();
        }
        var orders = records.orders();
        var missing = new HashMap<>(history.tickets);
        missing.keySet().removeAll(orders.keySet());
        long unmatched = Stream.concat(orders.keySet().stream(), records.keptCents().keySet().stream())
                .distinct()
                .filter(id -> records.keptCents().getOrDefault(id, 0L) != dueFor(orders.get(id)))
                .count();

        var breaches = new TreeSet<>(history.unexpectedReplies);
        BiConsumer<Boolean, String> breachIf = (broken, what) -> {
            if (broken) {
                breaches.add(what);
            }
        };
        breachIf.accept(oversold > 0, "units were oversold");
        breachIf.accept(lost > 0, "units were lost");
        breachIf.accept(missing.values().stream().anyMatch(history.wipedAt::isBefore), "a 202 has no order");
        breachIf.accept(unmatched > 0, "money does not match");
        breachIf.accept(
                !history.tickets.keySet().containsAll(orders.keySet()), "an order's buyer was never told of it");
        breachIf.accept(
                history.cancelled.stream().map(orders::get).anyMatch(order -> order == null || order.isLive()),
                "a cancellation was undone");
        breachIf.accept(
                drill.allowance() != Drill.Allowance.LOST_HOST
                        && history.slowest().compareTo(LONGEST_HANG) > 0,
                HUNG);
        breachIf.accept(history.unavailable().toMillis() > drill.allowance().maxMillisUnavailable, STOPPED);
        breachIf.accept(
                drill.allowance() == Drill.Allowance.NO_FAILED_PURCHASE && history.failedPurchases.get() > 0,
                history.failedPurchases + " purchases failed");
        if (drill.allowance() == Drill.Allowance.NOTHING) {
            history.failures().forEach((reply, count) -> breaches.add(count + " requests got " + reply));
        }
        return new DrillResult(
                drill.name(),
                history.tickets.size(),
                oversold,
                lost,
                missing.size(),
                unmatched,
                history.unavailable().toMillis() / 1000.0,
                history.slowest().toMillis() / 1000.0,
                List.copyOf(breaches));
    }

    boolean holds() {
        return breaches.isEmpty();
    }

    /** Whether only time limits were broken. A stall of the machine can cause that, but no other breach. */
    boolean wasOnlySlow() {
        return !holds() && List.of(HUNG, STOPPED).containsAll(breaches);
    }

    String describe() {
        return ROW.formatted(
                drill,
                accepted,
                oversold,
                lost,
                ordersMissing,
                moneyUnmatched,
                "%.1f s".formatted(secondsUnavailable),
                "%.1f s".formatted(slowestSeconds),
                holds() ? "holds" : "BREACH: " + String.join("; ", breaches));
    }

    private static long dueFor(ShopRecords.@Nullable Order order) {
        return order != null && order.isPaid() ? order.cents() : 0;
    }
}
