package dev.stampede.contracts.stream;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/**
 * What order must know of a sale to store its tickets. It travels with each batch of them.
 *
 * @param siblingIds the other sales that share its limit
 */
public record SaleTerms(
        @JsonFormat(shape = STRING) long saleId,
        @JsonFormat(shape = STRING) long productId,
        String name,
        long priceCents,
        int limitPerBuyer,
        int payWithinSeconds,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Long> siblingIds) {

    public static final int MAX_NAME_LENGTH = 200;
    public static final long MAX_PRICE_CENTS = 10_000_000_000L;

    /** The most that one order can cost, because WeChat Pay's SDK reads a payment's amount as an int. */
    public static final long MAX_ORDER_CENTS = Integer.MAX_VALUE;

    public SaleTerms {
        siblingIds = requireNonNullElse(siblingIds, List.of());
    }
}
