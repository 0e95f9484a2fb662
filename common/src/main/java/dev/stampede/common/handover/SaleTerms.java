package dev.stampede.common.handover;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;

import com.fasterxml.jackson.annotation.JsonFormat;

/** What order must know of a sale to store its tickets. It never changes, and travels with each of them. */
public record SaleTerms(
        @JsonFormat(shape = STRING) long saleId,
        @JsonFormat(shape = STRING) long productId,
        String name,
        long priceCents,
        int limitPerBuyer,
        int payWithinSeconds) {

    public static final int MAX_NAME_LENGTH = 200;
    public static final long MAX_PRICE_CENTS = 10_000_000_000L;

    /** The most that one order can cost, because WeChat Pay's SDK reads a payment's amount as an int. */
    public static final long MAX_ORDER_CENTS = Integer.MAX_VALUE;
}
