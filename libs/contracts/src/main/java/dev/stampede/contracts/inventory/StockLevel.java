package dev.stampede.contracts.inventory;

/**
 * A product's inventory.
 *
 * @param revision the number of the latest {@link StockChange} that it includes, or 0
 */
public record StockLevel(long productId, long available, long revision) {}
