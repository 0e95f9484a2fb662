package dev.stampede.cli.soak.buyer;

import dev.stampede.cli.shop.Sale;

/**
 * Where the buyers go just now. Each minute of faults has new sales.
 *
 * @param race a few units, which go to the fastest
 * @param line a few units, which go by the line
 * @param largeSaleId never sells out, and has a limit of several units per buyer
 * @param productId for carts
 */
public record CurrentSales(Sale race, Sale line, String largeSaleId, String productId) {}
