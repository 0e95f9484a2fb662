package dev.stampede.contracts.payment;

import java.time.Instant;

/**
 * A request for a payment code that got a 503, or a buyer who must wait long on the way to a code. The gateway reports these to order, which moves the order's deadline if
 * the buyer would otherwise have no time left to pay. A report is safe to repeat.
 *
 * @param retryAt when the buyer was told to ask again, or will be reported again
 */
public record CodeRefusal(String orderId, long buyerId, Instant askedAt, Instant retryAt) {
    public static final int MAX_PER_REPORT = 500;
}
