package dev.stampede.common.catalog;

import java.util.Set;

/** The products of all open and coming flash sales. Seckill answers a {@code GET} of {@link #PATH} with it. */
public record ProductsInSales(Set<Long> productIds) {

    public static final String PATH = "/internal/products-in-sales";
}
