package dev.stampede.contracts.inventory;

/**
 * The units of a product that a sale has taken from the inventory.
 *
 * @param revision changes each time that the sale asks for units
 */
public record Allocation(long saleId, long productId, int units, String revision) {}
