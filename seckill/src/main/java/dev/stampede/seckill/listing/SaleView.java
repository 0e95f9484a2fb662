package dev.stampede.seckill.listing;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.common.handover.SaleTerms;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.Seed;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.LiveSale;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A sale's JSON.
 *
 * @param lineOpensAt if buyers can join the line before the start
 * @param seed once the sale has started
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "Sale")
public record SaleView(
        String id,
        String productId,
        String name,
        long priceCents,
        int total,
        int available,
        int waiting,
        int limitPerBuyer,
        int payWithinSeconds,
        StockMode stockMode,
        @Nullable Instant lineOpensAt,
        Instant startsAt,
        Instant endsAt,
        LiveSale.State state,
        String seedHash,
        @Nullable String seed,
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
                sale.state() == LiveSale.State.ENDED ? 0 : sale.waiting(),
                terms.limitPerBuyer(),
                terms.payWithinSeconds(),
                sale.mode(),
                sale.lineOpensAt() < sale.startsAt() ? Instant.ofEpochMilli(sale.lineOpensAt()) : null,
                Instant.ofEpochMilli(sale.startsAt()),
                Instant.ofEpochMilli(sale.endsAt()),
                sale.state(),
                new Seed(sale.seed()).hash(),
                sale.hasStarted() ? sale.seed() : null,
                Instant.ofEpochMilli(sale.now()));
    }

    static SaleView ended(Sale sale, int unitsHeld, Instant now) {
        return new SaleView(
                sale.id().toString(),
                Long.toString(sale.productId()),
                sale.name(),
                sale.priceCents(),
                sale.total(),
                sale.total() - unitsHeld,
                0,
                sale.limitPerBuyer(),
                sale.payWithinSeconds(),
                sale.stockMode(),
                sale.lineOpensAt(),
                sale.startsAt(),
                sale.endsAt(),
                LiveSale.State.ENDED,
                new Seed(sale.seed()).hash(),
                now.isBefore(sale.startsAt()) ? null : sale.seed(),
                now);
    }
}
