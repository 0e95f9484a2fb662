package dev.stampede.common.handover;

import java.util.Map;

/**
 * What became of some tickets of one sale, as order tells seckill. It may arrive twice, late or out of order.
 *
 * @param epoch the ledger's when this happened; Redis must have caught up with it first
 * @param tickets by ticket id
 */
public record Outcomes(long saleId, long epoch, Map<String, Outcome> tickets) {

    public static final String PATH = "/internal/outcomes";
}
