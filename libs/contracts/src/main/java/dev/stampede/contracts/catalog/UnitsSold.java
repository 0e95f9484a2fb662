package dev.stampede.contracts.catalog;

/** A product's units in all paid orders.  */
public record UnitsSold(long productId, long units) {}
