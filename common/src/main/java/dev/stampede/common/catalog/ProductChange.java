package dev.stampede.common.catalog;

import org.jspecify.annotations.Nullable;

/**
 * News of a product, from the catalog's outbox. It may arrive twice, or after a later one.
 *
 * @param number rises from one change of a product to the next
 * @param stock for order: what the product's ordinary stock is to be. Seckill is told of a new name, and gets none.
 */
public record ProductChange(
        long number, long productId, @Nullable Long stock) {

    /** Takes a list of at most {@link #MAX_BATCH_SIZE}. */
    public static final String PATH = "/internal/product-changes";

    public static final int MAX_BATCH_SIZE = 1000;
    public static final long MAX_STOCK = 1_000_000_000;
}
