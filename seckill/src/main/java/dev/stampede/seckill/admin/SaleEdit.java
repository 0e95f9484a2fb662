package dev.stampede.seckill.admin;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.api.TimeOrNoneReader;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.stream.SaleTerms;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.StockMode;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;

/** What an admin changes in a sale. A field that is left out stays as it is, and "" removes a time that is optional. */
record SaleEdit(
        @Nullable String productId,
        @Min(1) @Max(SaleTerms.MAX_PRICE_CENTS) @Nullable Long priceCents,

        @Schema(description = "The new total.") @Min(1) @Nullable
        Integer stock,

        @Schema(description = "Left out, it stays, unless the product changes. Then it has its default again.")
        @Nullable
        Boolean fromInventory,

        @Nullable Instant startsAt,
        @Nullable Instant endsAt,

        @Schema(description = "Also for its siblings.") @Min(1) @Nullable
        Integer limitPerBuyer,

        @Min(1) @Max(86_400) @Nullable Integer payWithinSeconds,
        @Nullable StockMode stockMode,

        @JsonDeserialize(using = TimeOrNoneReader.class) @Nullable
        Instant lineOpensAt,

        @Schema(description = "It cannot change.") @Nullable String sharesLimitWith,
        @Nullable Boolean inviteOnly,

        @JsonDeserialize(using = TimeOrNoneReader.class) @Nullable
        Instant accountsBefore) {

    private static final SaleEdit NOTHING = Json.read("{}", SaleEdit.class);

    /** The part of this edit that reaches every sibling, because they share one limit. */
    SaleEdit onlyTheLimit() {
        return limitPerBuyer == null
                ? NOTHING
                : Json.read("{\"limitPerBuyer\": " + limitPerBuyer + "}", SaleEdit.class);
    }

    /** The sale as if it had been made with these fields, so that the rules for a new sale apply to it. */
    NewSale applyTo(Sale sale) {
        return applyTo(sale, requireNonNullElse(endsAt, sale.endsAt()));
    }

    /** A field that is given with the value it has is no change. */
    boolean changesMoreThanTheEndOf(Sale sale) {
        return !applyTo(sale, sale.endsAt()).equals(NOTHING.applyTo(sale));
    }

    private NewSale applyTo(Sale sale, Instant end) {
        if (sharesLimitWith != null && !sale.groupIds().contains(Ids.number("sale", sharesLimitWith.strip()))) {
            throw ErrorCode.SIBLINGS_CANNOT_CHANGE.exception();
        }
        String oldProduct = Long.toString(sale.productId());
        String product = productId == null ? oldProduct : productId.strip();
        return new NewSale(
                product,
                requireNonNullElse(priceCents, sale.priceCents()),
                requireNonNullElse(stock, sale.total()),
                (fromInventory == null && product.equals(oldProduct)) ? sale.fromInventory() : fromInventory,
                requireNonNullElse(startsAt, sale.startsAt()),
                end,
                requireNonNullElse(limitPerBuyer, sale.limitPerBuyer()),
                requireNonNullElse(payWithinSeconds, sale.payWithinSeconds()),
                requireNonNullElse(stockMode, sale.stockMode()),
                lineOpensAt == null ? sale.lineOpensAt() : TimeOrNoneReader.toStore(lineOpensAt),
                null,
                requireNonNullElse(inviteOnly, sale.inviteOnly()),
                accountsBefore == null ? sale.accountsBefore() : TimeOrNoneReader.toStore(accountsBefore));
    }
}
