package dev.stampede.contracts.inventory;

import org.jspecify.annotations.Nullable;

/**
 * A change of a product's inventory, from the catalog's outbox. It may arrive twice, or after a later one.
 *
 * @param number rises from one change of a product to the next
 * @param stock what the product's ordinary stock is to be
 * @param was the stock that the change starts from. Order adds the difference, so units that were sold since stay sold.
 *     Null only in a change that an earlier release left in the outbox, which sets the stock.
 */
public record StockChange(
        long number, long productId, long stock, @Nullable Long was) {

    public static final int MAX_BATCH_SIZE = 1000;
    public static final long MAX_STOCK = 1_000_000_000;
}
