package dev.stampede.common.catalog;

import org.jspecify.annotations.Nullable;

/**
 * News of a product, from the catalog's outbox. It may arrive twice, or after a later one.
 *
 * @param number rises from one change of a product to the next
 * @param stock for order: what the product's ordinary stock is to be. Seckill is told of a new name, and gets none.
 * @param was the stock that the change starts from. Order adds the difference, so units that were sold since stay sold.
 *     Null only in a change that an earlier release left in the outbox, which sets the stock.
 */
public record ProductChange(
        long number,
        long productId,
        @Nullable Long stock,
        @Nullable Long was) {

    /** Takes a list of at most {@link #MAX_BATCH_SIZE}. */
    public static final String PATH = "/internal/product-changes";

    public static final int MAX_BATCH_SIZE = 1000;
    public static final long MAX_STOCK = 1_000_000_000;

    public ProductChange(long number, long productId, @Nullable Long stock) {
        this(number, productId, stock, null);
    }
}
