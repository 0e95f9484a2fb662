package dev.stampede.order.ledger;

/** A row of {@code sale_ledger}. */
public record Ledger(long saleId, long epoch, int total, int limitPerBuyer, int held) {}
