package dev.stampede.seckill.listing;

import dev.stampede.common.handover.SaleTerms;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.LiveSale;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;

/** A sale's JSON. */
@Schema(name = "Sale")
public record SaleView(
        String id,
        String productId,
        String name,
        long priceCents,
        int total,
        int available,
        int limitPerBuyer,
        int payWithinSeconds,
        StockMode stockMode,
        Instant startsAt,
        Instant endsAt,
        LiveSale.State state,
        Instant serverTime) {

    public static SaleView of(LiveSale sale) {
        SaleTerms terms = sale.terms();
        return new SaleView(
                Long.toString(terms.saleId()),
                Long.toString(terms.productId()),
                terms.name(),
                terms.priceCents(),
                sale.total(),
                sale.available(),
                terms.limitPerBuyer(),
                terms.payWithinSeconds(),
                sale.mode(),
                Instant.ofEpochMilli(sale.startsAt()),
                Instant.ofEpochMilli(sale.endsAt()),
                sale.state(),
                Instant.ofEpochMilli(sale.now()));
    }
}
