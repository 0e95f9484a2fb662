package dev.stampede.common.catalog;

/** A product's units in all paid orders. The order service lists the top {@code ?count=}, at most 1,000. */
public record UnitsSold(long productId, long units) {

    public static final String PATH = "/internal/units-sold";
}
