package dev.stampede.common.catalog;

/**
 * A product's inventory. Post product ids to order's {@link #PATH}; those that never had stock are left out of the answer.
 *
 * @param revision the number of the latest {@link ProductChange} that it includes, or 0
 */
public record StockLevel(long productId, long available, long revision) {

    public static final String PATH = "/internal/stock-levels";
}
