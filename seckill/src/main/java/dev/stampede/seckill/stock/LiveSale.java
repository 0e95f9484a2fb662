package dev.stampede.seckill.stock;

import dev.stampede.common.api.WireName;
import dev.stampede.common.handover.SaleTerms;
import dev.stampede.seckill.sale.StockMode;

/**
 * A sale in Redis at one moment. Times are epoch milliseconds by Redis's clock.
 *
 * @param queued units in tickets that order has not yet reported on
 * @param changes how often the counters have changed in this epoch
 * @param frozenUntil when the last sold-out lease runs out
 */
public record LiveSale(
        SaleTerms terms,
        StockMode mode,
        long epoch,
        long startsAt,
        long endsAt,
        int total,
        int available,
        int queued,
        long changes,
        long frozenUntil,
        long now) {

    /** What a shopper would call it. */
    public enum State implements WireName {
        UPCOMING,
        OPEN,
        SOLD_OUT,
        ENDED
    }

    public State state() {
        if (now >= endsAt) {
            return State.ENDED;
        }
        if (now < startsAt) {
            return State.UPCOMING;
        }
        return available > 0 ? State.OPEN : State.SOLD_OUT;
    }

    public boolean unchangedSince(LiveSale earlier) {
        return epoch == earlier.epoch && changes == earlier.changes;
    }
}
