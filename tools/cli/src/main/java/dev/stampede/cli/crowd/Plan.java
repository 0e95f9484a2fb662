package dev.stampede.cli.crowd;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.cli.terminal.Failure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The size and pace of a run of {@code load}.
 *
 * @param stock of each sale
 * @param rate purchases per second, or null to go as fast as the shop answers
 * @param steady null if every buyer tries once in every sale
 * @param pay null if nobody pays and no order expires
 */
public record Plan(
        @JsonUnwrapped Size size,
        int stock,
        @Nullable Integer rate,
        @JsonIgnore Schedule schedule,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable SteadyPlan steady,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable PayPlan pay) {
    /** Bounds a run, and ends the sales of one that was interrupted. */
    public static final Duration SALE_LENGTH = Duration.ofHours(1);

    public static final Duration MAX_SCHEDULE = SALE_LENGTH.minusMinutes(10);
    public static final int MAX_RATE = 1_000_000;

    /** Every ticket is kept in memory for the check. */
    public static final int MAX_TICKETS = 1_000_000;

    /** Ample stock for a closed loop is enough for this many purchases a second. */
    private static final int AMPLE_RATE = 100_000;

    /** What every kind of run has. {@code retry} is as in {@link Crowd.Behaviour}. */
    public record Size(int buyers, int sales, String stockMode, int connections, boolean retry) {
        public Size {
            boolean isKnown = stockMode.equals("counter") || stockMode.equals("tokens");
            Failure.when(!isKnown, "--stock-mode must be counter or tokens, not '" + stockMode + "'");
            Failure.unlessBetween("--buyers", buyers, 1, 200_000);
            Failure.unlessBetween("--sales", sales, 1, 500);
            Failure.unlessBetween("--connections", connections, 1, 10_000);
        }
    }

    public Plan {
        Failure.unlessBetween("--stock", stock, 1, size.stockMode().equals("tokens") ? 1_000_000 : 10_000_000);
    }

    /** A flash sale: every buyer tries once in every sale. */
    public static Plan once(Size size, int stock, @Nullable Integer rate) {
        long purchases = (long) size.buyers() * size.sales();
        Failure.unlessBetween("--buyers times --sales", purchases, 1, MAX_TICKETS);
        if (rate != null) {
            Failure.unlessBetween("--rate", rate, 1, MAX_RATE);
            requireInTime(purchases / rate, purchases + " purchases at --rate " + rate, "Raise it, or lower --buyers.");
        }
        return new Plan(size, stock, rate, Schedule.ofCount(purchases, rate), null, null);
    }

    /** A run of a given length. Without a {@code stock}, there is enough for every purchase. */
    public static Plan steady(Size size, @Nullable Integer stock, @Nullable Integer rate, SteadyPlan steady) {
        long ample = Math.min(MAX_TICKETS, Math.round(steady.seconds() * AMPLE_RATE));
        long units = stock == null ? Long.MAX_VALUE : (long) stock * size.sales();
        // A closed loop needs a bound on its purchases, unless the stock is small enough to bound its tickets.
        Schedule schedule = steady.schedule(units > MAX_TICKETS ? ample : Long.MAX_VALUE);
        long tickets = Math.min(schedule.purchases(), units);
        Failure.when(schedule.purchases() == 0, "at that rate and for that time, no purchase would be sent");
        String tooMany = "this run could make %,d orders, and the check holds %,d.".formatted(tickets, MAX_TICKETS);
        Failure.when(tickets > MAX_TICKETS, tooMany + " Lower the rate or the time.");
        // The sales take turns, so none gets more than a few purchases above the average.
        int enough = Math.ceilDiv((int) tickets, size.sales()) + size.sales() - 1;
        return new Plan(size, stock == null ? enough : stock, rate, schedule, steady, null);
    }

    /** This plan with a share of its winners paying. */
    public Plan paying(String share, @Nullable Integer withinSeconds) {
        if (withinSeconds != null) {
            Failure.unlessBetween("--pay-within", withinSeconds, 1, MAX_SCHEDULE.toSeconds());
        }
        PayPlan payPlan = PayPlan.of(share, withinSeconds, Math.min(stock, size.buyers()) * size.sales());
        long seconds = (rate == null ? 0 : schedule.purchases() / rate) + payPlan.withinSeconds();
        String what = "the purchases and " + payPlan.withinSeconds() + " s to pay";
        requireInTime(seconds, what, "Lower --buyers, --stock or --pay-within.");
        return new Plan(size, stock, rate, schedule, steady, payPlan);
    }

    public int limitPerBuyer() {
        return steady == null ? 1 : MAX_TICKETS;
    }

    private static void requireInTime(long seconds, String what, String advice) {
        String refusal = "%s would take over %d minutes. %s".formatted(what, MAX_SCHEDULE.toMinutes(), advice);
        Failure.when(seconds > MAX_SCHEDULE.toSeconds(), refusal);
    }
}
