package dev.stampede.order.ledger;

/**
 * A row of {@code sale_ledger}.
 *
 * @param settled the sale has ended, and has given its unsold units back to the inventory
 */
public record Ledger(long saleId, long epoch, int total, int limitPerBuyer, int held, boolean settled) {}
