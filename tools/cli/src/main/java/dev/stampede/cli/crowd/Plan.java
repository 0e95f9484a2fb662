package dev.stampede.cli.load;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.cli.crowd.Schedule;
import dev.stampede.cli.terminal.Failure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The size and pace of a run.
 *
 * @param stock of each sale
 * @param rate purchases per second, or null to go as fast as the shop answers
 * @param retry whether a purchase is sent again after a 429, a 503 or a broken connection
 * @param steady null if every buyer tries once in every sale
 * @param pay null if nobody pays and no order expires
 */
public record Plan(
        int buyers,
        int sales,
        int stock,
        String stockMode,
        int connections,
        @Nullable Integer rate,
        boolean retry,
        @JsonIgnore Schedule schedule,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable SteadyPlan steady,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable PayPlan pay) {
    /** Bounds a run, and ends the sales of one that was interrupted. */
    static final Duration SALE_LENGTH = Duration.ofHours(1);

    static final Duration MAX_SCHEDULE = SALE_LENGTH.minusMinutes(10);
    static final int MAX_RATE = 1_000_000;

    /** Every ticket is kept in memory for the check. */
    static final int MAX_TICKETS = 1_000_000;

    /** Ample stock for a closed loop is enough for this many purchases a second. */
    private static final int AMPLE_RATE = 100_000;

    /** What every kind of run has. */
    public record Size(int buyers, int sales, String stockMode, int connections, boolean retry) {
        public Size {
            Failure.when(
                    !stockMode.equals("counter") && !stockMode.equals("tokens"),
                    "--stock-mode must be counter or tokens, not '" + stockMode + "'");
            Failure.unlessBetween("--buyers", buyers, 1, 200_000);
            Failure.unlessBetween("--sales", sales, 1, 500);
            Failure.unlessBetween("--connections", connections, 1, 10_000);
        }
    }

    public Plan {
        Failure.unlessBetween("--stock", stock, 1, stockMode.equals("tokens") ? 1_000_000 : 10_000_000);
    }

    private Plan(Size size, int stock, @Nullable Integer rate, Schedule schedule, @Nullable SteadyPlan steady) {
        this(
                size.buyers(),
                size.sales(),
                stock,
                size.stockMode(),
                size.connections(),
                rate,
                size.retry(),
                schedule,
                steady,
                null);
    }

    /** A flash sale: every buyer tries once in every sale. */
    public static Plan once(Size size, int stock, @Nullable Integer rate) {
        long purchases = (long) size.buyers() * size.sales();
        Failure.unlessBetween("--buyers times --sales", purchases, 1, MAX_TICKETS);
        if (rate != null) {
            Failure.unlessBetween("--rate", rate, 1, MAX_RATE);
            Failure.when(
                    purchases / rate > MAX_SCHEDULE.toSeconds(),
                    "%d purchases at --rate %d would take over %d minutes. Raise it, or lower --buyers."
                            .formatted(purchases, rate, MAX_SCHEDULE.toMinutes()));
        }
        return new Plan(size, stock, rate, Schedule.ofCount(purchases, rate), null);
    }

    /** A run of a given length. Without a {@code stock}, there is enough for every purchase. */
    public static Plan steady(Size size, @Nullable Integer stock, @Nullable Integer rate, SteadyPlan steady) {
        long ample = Math.min(MAX_TICKETS, Math.round(steady.seconds() * AMPLE_RATE));
        long units = stock == null ? Long.MAX_VALUE : (long) stock * size.sales();
        // A closed loop needs a bound on its purchases, unless the stock is small enough to bound its tickets.
        Schedule schedule = steady.schedule(units > MAX_TICKETS ? ample : Long.MAX_VALUE);
        long tickets = Math.min(schedule.purchases(), units);
        Failure.when(schedule.purchases() == 0, "at that rate and for that time, no purchase would be sent");
        Failure.when(
                tickets > MAX_TICKETS,
                "this run could make %,d orders, and the check holds %,d. Lower the rate or the time."
                        .formatted(tickets, MAX_TICKETS));
        // The sales take turns, so none gets more than a few purchases above the average.
        int enough = Math.ceilDiv((int) tickets, size.sales()) + size.sales() - 1;
        return new Plan(size, stock == null ? enough : stock, rate, schedule, steady);
    }

    /** This plan with a share of its winners paying. */
    Plan paying(String share, @Nullable Integer withinSeconds) {
        if (withinSeconds != null) {
            Failure.unlessBetween("--pay-within", withinSeconds, 1, MAX_SCHEDULE.toSeconds());
        }
        PayPlan payPlan = PayPlan.of(share, withinSeconds, Math.min(stock, buyers) * sales);
        long sendingSeconds = rate == null ? 0 : schedule.purchases() / rate;
        Failure.when(
                sendingSeconds + payPlan.withinSeconds() > MAX_SCHEDULE.toSeconds(),
                "the purchases and %d s to pay would take over %d minutes. Lower --buyers, --stock or --pay-within."
                        .formatted(payPlan.withinSeconds(), MAX_SCHEDULE.toMinutes()));
        return new Plan(buyers, sales, stock, stockMode, connections, rate, retry, schedule, steady, payPlan);
    }

    /** If nobody pays, orders stay payable as long as the sale lasts, so that no unit comes back. */
    Duration payWithin() {
        return pay == null ? SALE_LENGTH : Duration.ofSeconds(pay.withinSeconds());
    }

    int limitPerBuyer() {
        return steady == null ? 1 : MAX_TICKETS;
    }
}
