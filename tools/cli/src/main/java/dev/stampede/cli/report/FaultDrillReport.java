package dev.stampede.cli.report;

import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.Promise;
import dev.stampede.cli.targets.ShopRecords;
import java.util.Collections;
import java.util.List;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.ser.std.ToStringSerializer;

/**
 * One row of the drills' table.
 *
 * @param oversold units past a sale's stock, or on sale though an order holds them; and buyers past their limit
 * @param lost units that are neither on sale nor in an order
 * @param ordersMissing tickets of a 202 that have no order
 * @param moneyUnmatched orders for which the sandbox keeps another sum than their status calls for
 * @param secondsUnavailable the longest time without a purchase in the sale that never runs out
 */
public record FaultDrillReport(
        String drill,
        int accepted,
        long oversold,
        long lost,
        long ordersMissing,
        long moneyUnmatched,
        double secondsUnavailable,
        double slowestSeconds,

        @JsonSerialize(contentUsing = ToStringSerializer.class)
        List<Breach> breaches)
        implements DrillReport {
    public static final String HEADING =
            "drill                accepted oversold  lost 202, no order money unmatched unavailable slowest";

    /** {@code tickets} are those that should have an order. */
    public static FaultDrillReport of(
            String drill,
            List<String> tickets,
            ShopRecords records,
            long unavailableMillis,
            long slowestMillis,
            List<Breach> breaches) {
        List<Long> surpluses =
                records.sales().stream().map(ShopRecords.SaleRecord::surplus).toList();
        List<Promise> broken = breaches.stream().map(Breach::promise).toList();
        return new FaultDrillReport(
                drill,
                tickets.size(),
                surpluses.stream().mapToLong(it -> Math.max(it, 0)).sum()
                        + Collections.frequency(broken, Promise.LIMITS_HOLD),
                surpluses.stream().mapToLong(it -> Math.max(-it, 0)).sum(),
                tickets.stream().filter(id -> !records.orders().containsKey(id)).count(),
                Collections.frequency(broken, Promise.MONEY_MATCHES),
                unavailableMillis / 1000.0,
                slowestMillis / 1000.0,
                breaches);
    }

    @Override
    public String describe() {
        return "%-20s %8d %8d %5d %13d %15d".formatted(drill, accepted, oversold, lost, ordersMissing, moneyUnmatched)
                + " %9.1f s %5.1f s  %s".formatted(secondsUnavailable, slowestSeconds, verdict());
    }
}
