package dev.stampede.seckill.stock;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.api.Json;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.StockMode;

/** The fields of a sale's hash that come from its row. {@code lib/sale.lua} writes them. Times are epoch milliseconds. */
public record SaleFields(
        int version,
        String row,
        String terms,
        StockMode mode,
        int limit,
        String group,
        long lineOpensAt,
        long startsAt,
        long endsAt) {

    public static SaleFields of(Sale sale) {
        return new SaleFields(
                sale.version(),
                Json.write(sale),
                Json.write(sale.terms()),
                sale.stockMode(),
                sale.limitPerBuyer(),
                requireNonNullElse(sale.siblingGroup(), ""),
                requireNonNullElse(sale.lineOpensAt(), sale.startsAt()).toEpochMilli(),
                sale.startsAt().toEpochMilli(),
                sale.endsAt().toEpochMilli());
    }
}
