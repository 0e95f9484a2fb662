package dev.stampede.contracts.ledger;

import dev.stampede.contracts.error.ApiError;
import java.util.List;

/**
 * MySQL's side of a sale's audit, read at one moment. Quantities are in units.
 *
 * @param gone in refunded orders whose goods did not come back
 * @param released in orders that gave them back
 * @param paymentsPolled orders that the payment provider is still being asked about
 * @param undelivered outbox rows that seckill has not confirmed
 * @param problems what order's own tables disagree on
 */
public record Tally(
        long unpaid,
        long paid,
        long gone,
        long released,
        long paymentsPolled,
        long undelivered,
        List<ApiError> problems) {}
