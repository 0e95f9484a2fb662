package dev.stampede.contracts.ledger;

/**
 * Order's reply when seckill asks to raise a sale's epoch before a rebuild.
 *
 * @param raised false if the ledger was already at that epoch or past it
 * @param epoch the ledger's now
 */
public record Fence(boolean raised, long epoch) {}
