package dev.stampede.seckill.stock;

import dev.stampede.contracts.WireName;
import dev.stampede.seckill.sale.Sale;
import java.time.Instant;

/**
 * A sale in Redis at one moment. Times are epoch milliseconds by Redis's clock.
 *
 * @param row the sale's row from MySQL. Its total may be from before a restock.
 * @param queued units in tickets that order has not yet reported on
 * @param waiting buyers in the line. After the sale's end, those who were still waiting then.
 * @param changes how often the counters have changed in this epoch
 * @param frozenUntil when the last sold-out lease runs out
 */
public record LiveSale(
        Sale row,
        long epoch,
        long startsAt,
        long endsAt,
        int total,
        int available,
        int queued,
        int waiting,
        long changes,
        long frozenUntil,
        long now) {

    /** The state that a shopper sees. */
    public enum State implements WireName {
        UPCOMING,
        OPEN,
        SOLD_OUT,
        ENDED
    }

    /** A sale that has left Redis, as its row and its orders describe it. */
    public static LiveSale archived(Sale row, int unitsHeld, Instant now) {
        return new LiveSale(
                row,
                0,
                row.startsAt().toEpochMilli(),
                row.endsAt().toEpochMilli(),
                row.total(),
                row.total() - unitsHeld,
                0,
                0,
                0,
                0,
                now.toEpochMilli());
    }

    public State state() {
        if (now >= endsAt) {
            return State.ENDED;
        }
        if (!hasStarted()) {
            return State.UPCOMING;
        }
        return available > waiting ? State.OPEN : State.SOLD_OUT;
    }

    public boolean hasStarted() {
        return now >= startsAt;
    }

    /** Whether free units are about to go to the line. */
    public boolean isServingLine() {
        return available > 0 && waiting > 0 && hasStarted() && now < endsAt;
    }

    public boolean unchangedSince(LiveSale earlier) {
        return epoch == earlier.epoch && changes == earlier.changes;
    }
}
