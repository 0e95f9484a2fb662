package dev.stampede.order.wechat;

import java.time.Instant;

/** What the provider knows of an order. */
public sealed interface Trade {

    /** No prepay has reached it. One may still be on its way. */
    record Unknown() implements Trade {}

    /** It waits for the buyer. */
    record Open() implements Trade {}

    /** It was closed or has failed, and its number cannot be paid any more. */
    record Closed() implements Trade {}

    /**
     * The buyer has paid.
     *
     * @param cents before coupons, which is what must equal the order's total
     * @param refundStarted whether any of it is going back
     */
    record Paid(String orderId, String transactionId, long cents, Instant paidAt, boolean refundStarted)
            implements Trade {}
}
