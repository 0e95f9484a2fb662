package dev.stampede.seckill.listing;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.Seed;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.LiveSale;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sale's JSON.
 *
 * @param siblingIds the other sales that share its limit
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
        List<String> siblingIds,
        boolean inviteOnly,
        @Nullable Instant accountsBefore,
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
        Sale row = sale.row();
        boolean hasEarlyLine = row.lineOpensAt() != null && row.lineOpensAt().isBefore(row.startsAt());
        return new SaleView(
                row.id().toString(),
                Long.toString(row.productId()),
                row.name(),
                row.priceCents(),
                sale.total(),
                sale.available(),
                sale.state() == LiveSale.State.ENDED ? 0 : sale.waiting(),
                row.limitPerBuyer(),
                row.siblingIds().stream().map(String::valueOf).toList(),
                row.inviteOnly(),
                row.accountsBefore(),
                row.payWithinSeconds(),
                row.stockMode(),
                hasEarlyLine ? row.lineOpensAt() : null,
                Instant.ofEpochMilli(sale.startsAt()),
                Instant.ofEpochMilli(sale.endsAt()),
                sale.state(),
                new Seed(row.seed()).hash(),
                sale.hasStarted() ? row.seed() : null,
                Instant.ofEpochMilli(sale.now()));
    }
}
