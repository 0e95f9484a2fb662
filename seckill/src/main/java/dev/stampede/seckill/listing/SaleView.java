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
 * @param siblings those of them that have not ended. Only a single sale's own reply has them.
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
        boolean fromInventory,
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
        Instant serverTime,
        @Nullable List<Sibling> siblings) {

    /** What a sale's page shows of another size. It has no counts, so that it changes seldom. */
    record Sibling(String id, String productId, String name, boolean soldOut) {

        static Sibling of(LiveSale sale) {
            Sale row = sale.row();
            return new Sibling(row.id().toString(), Long.toString(row.productId()), row.name(), sale.available() == 0);
        }
    }

    public static SaleView of(LiveSale sale) {
        return of(sale, null);
    }

    static SaleView of(LiveSale sale, @Nullable List<Sibling> siblings) {
        Sale row = sale.row();
        boolean hasEarlyLine = row.lineOpensAt() != null && row.lineOpensAt().isBefore(row.startsAt());
        return new SaleView(
                row.id().toString(),
                Long.toString(row.productId()),
                row.name(),
                row.priceCents(),
                sale.total(),
                row.fromInventory(),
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
                Instant.ofEpochMilli(sale.now()),
                siblings);
    }
}
