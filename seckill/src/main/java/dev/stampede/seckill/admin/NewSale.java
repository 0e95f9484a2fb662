package dev.stampede.seckill.admin;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.PurchaseRequest;
import dev.stampede.contracts.stream.SaleTerms;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.Seed;
import dev.stampede.seckill.sale.StockMode;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The request to make a sale. */
record NewSale(
        @NotNull String productId,
        @NotNull @Min(1) @Max(SaleTerms.MAX_PRICE_CENTS) Long priceCents,
        @NotNull @Min(1) Integer stock,

        @Schema(
                description =
                        "Whether the units come from the product's inventory, and the unsold ones go back. By default true if its stock was ever set.")
        @Nullable
        Boolean fromInventory,

        @NotNull Instant startsAt,
        @NotNull Instant endsAt,
        @Schema(defaultValue = "1") @Min(1) @Nullable Integer limitPerBuyer,

        @Schema(defaultValue = "300") @Min(1) @Max(86_400) @Nullable
        Integer payWithinSeconds,

        @Schema(defaultValue = "counter") @Nullable StockMode stockMode,

        @Schema(description = "From then until the start, buyers can join a line whose order is drawn.") @Nullable
        Instant lineOpensAt,

        @Schema(
                description = "A sale whose limit and invitations this one shares, such as another size of one shoe. "
                        + "limitPerBuyer, inviteOnly and accountsBefore then default to that sale's.")
        @Nullable
        String sharesLimitWith,

        @Schema(description = "Only buyers who have entered an invitation code may buy.") @Nullable
        Boolean inviteOnly,

        @Schema(description = "Only accounts that were made before this time may buy.") @Nullable
        Instant accountsBefore) {

    /** Lua's JSON keeps only 14 digits of a number. Any time before this one fits, in milliseconds. */
    private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

    /** The same sale, with what it leaves out taken from its sibling. */
    NewSale besides(Sale sibling) {
        if (limitPerBuyer != null && limitPerBuyer != sibling.limitPerBuyer()) {
            throw ErrorCode.LIMIT_DIFFERS.exception(sibling.limitPerBuyer());
        }
        return new NewSale(
                productId,
                priceCents,
                stock,
                fromInventory,
                startsAt,
                endsAt,
                sibling.limitPerBuyer(),
                payWithinSeconds,
                stockMode,
                lineOpensAt,
                sharesLimitWith,
                requireNonNullElse(inviteOnly, sibling.inviteOnly()),
                accountsBefore == null ? sibling.accountsBefore() : accountsBefore);
    }

    /** The row to insert, whose id 0 lets MySQL choose one. */
    Sale toSale(long product, String name, @Nullable String demoKey, Supplier<Boolean> hasInventory) {
        checkTimes();
        int limit = requireNonNullElse(limitPerBuyer, 1);
        int mostUnits = Math.min(limit, PurchaseRequest.MAX_QUANTITY);
        if (priceCents * mostUnits > SaleTerms.MAX_ORDER_CENTS) {
            throw ErrorCode.PURCHASE_TOO_DEAR.exception(SaleTerms.MAX_ORDER_CENTS, mostUnits);
        }
        StockMode mode = requireNonNullElse(stockMode, StockMode.COUNTER);
        mode.checkStock(stock);
        return new Sale(
                0L,
                product,
                name,
                priceCents,
                stock,
                requireNonNullElseGet(fromInventory, hasInventory),
                limit,
                requireNonNullElse(payWithinSeconds, 300),
                mode,
                startsAt,
                endsAt,
                demoKey,
                lineOpensAt,
                Seed.random().text(),
                0,
                null,
                requireNonNullElse(inviteOnly, false),
                accountsBefore);
    }

    private void checkTimes() {
        if (!endsAt.isAfter(startsAt)) {
            throw ErrorCode.NOT_AFTER.exception("endsAt", "startsAt");
        }
        if (startsAt.isBefore(Instant.EPOCH) || endsAt.isAfter(LATEST)) {
            throw ErrorCode.SALE_YEAR_OUT_OF_RANGE.exception();
        }
        if (lineOpensAt != null && (lineOpensAt.isAfter(startsAt) || lineOpensAt.isBefore(Instant.EPOCH))) {
            throw ErrorCode.LINE_OPENS_TOO_LATE.exception();
        }
        if (accountsBefore != null && (accountsBefore.isBefore(Instant.EPOCH) || accountsBefore.isAfter(LATEST))) {
            throw ErrorCode.YEAR_OUT_OF_RANGE.exception("accountsBefore", "1970", "2200");
        }
    }
}
