package dev.stampede.order.provider;

import java.time.Instant;

/** What the provider knows of a trade, which is its name for one payment. */
public sealed interface Trade {

    /** The provider has had no prepay with this trade number. One may still be on its way. */
    record Unknown() implements Trade {}

    /** The buyer has not paid yet, and still can. */
    record Open() implements Trade {}

    /** The trade was closed or has failed, and cannot be paid any more. */
    record Closed() implements Trade {}

    /**
     * The buyer has paid.
     *
     * @param cents before coupons, which is what must equal the order's total
     * @param refundStarted whether a refund of it has been requested
     */
    record Paid(String tradeNumber, String transactionId, long cents, Instant paidAt, boolean refundStarted)
            implements Trade {}
}
