package dev.stampede.contracts.catalog;

/**
 * A product's new name, from the catalog's outbox. It may arrive twice, or after a later one.
 *
 * @param number rises from one rename of a product to the next
 */
public record ProductRename(long number, long productId, String name) {}
