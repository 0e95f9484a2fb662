package dev.stampede.cli.load;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.cli.terminal.Failure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The size and pace of a run. Every buyer tries once in every sale.
 *
 * @param stock of each sale
 * @param rate purchases per second, or null to go as fast as the shop answers
 * @param pay null if nobody pays and no order expires
 */
record Plan(
        int buyers,
        int sales,
        int stock,
        String stockMode,
        int connections,
        @Nullable Integer rate,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable PayPlan pay) {
    /** Bounds a run, and ends the sales of one that was interrupted. */
    static final Duration SALE_LENGTH = Duration.ofHours(1);

    static final Duration MAX_SCHEDULE = SALE_LENGTH.minusMinutes(10);

    Plan {
        if (!stockMode.equals("counter") && !stockMode.equals("tokens")) {
            throw new Failure("--stock-mode must be counter or tokens, not '" + stockMode + "'");
        }
        Failure.unlessBetween("--buyers", buyers, 1, 200_000);
        Failure.unlessBetween("--sales", sales, 1, 500);
        Failure.unlessBetween("--stock", stock, 1, stockMode.equals("tokens") ? 1_000_000 : 10_000_000);
        Failure.unlessBetween("--connections", connections, 1, 10_000);
        // Every ticket is kept in memory for the check.
        Failure.unlessBetween("--buyers times --sales", (long) buyers * sales, 1, 1_000_000);
        if (rate != null) {
            Failure.unlessBetween("--rate", rate, 1, 1_000_000);
            if (buyers * sales / rate > MAX_SCHEDULE.toSeconds()) {
                throw new Failure("%d purchases at --rate %d would take over %d minutes. Raise it, or lower --buyers."
                        .formatted(buyers * sales, rate, MAX_SCHEDULE.toMinutes()));
            }
        }
    }

    /** This plan with a share of its winners paying. */
    Plan paying(String share, @Nullable Integer withinSeconds) {
        if (withinSeconds != null) {
            Failure.unlessBetween("--pay-within", withinSeconds, 1, MAX_SCHEDULE.toSeconds());
        }
        PayPlan payPlan = PayPlan.of(share, withinSeconds, ordersPerSale() * sales);
        int schedule = rate == null ? 0 : purchases() / rate;
        if (schedule + payPlan.withinSeconds() > MAX_SCHEDULE.toSeconds()) {
            throw new Failure(
                    "the purchases and %d s to pay would take over %d minutes. Lower --buyers, --stock or --pay-within."
                            .formatted(payPlan.withinSeconds(), MAX_SCHEDULE.toMinutes()));
        }
        return new Plan(buyers, sales, stock, stockMode, connections, rate, payPlan);
    }

    /** If nobody pays, orders stay payable as long as the sale lasts, so that no unit comes back. */
    Duration payWithin() {
        return pay == null ? SALE_LENGTH : Duration.ofSeconds(pay.withinSeconds());
    }

    int purchases() {
        return buyers * sales;
    }

    /** Not counting units that come back and are sold again. */
    int ordersPerSale() {
        return Math.min(stock, buyers);
    }
}
