package dev.stampede.contracts.ledger;

/**
 * What a sale's orders add up to.
 *
 * @param unpaid in units, like {@code paid} and {@code gone}
 * @param paidCents all money that has come, even if it has gone back since
 * @param settled whether the sale's unsold units are back in the inventory
 */
public record SaleOrders(
        long unpaid, long paid, long gone, long paidCents, long refundingCents, long refundedCents, boolean settled) {}
