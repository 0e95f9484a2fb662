package dev.stampede.order.bill;

import dev.stampede.contracts.WireName;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A line of the provider's bill that only a person can settle. The shop never refunds it. */
@Schema(name = "PaymentMismatch")
record Mismatch(
        String id,
        Reason reason,
        String tradeNumber,
        String transactionId,
        @Nullable String refundNumber,
        @Nullable String orderId,
        long amountCents,
        Instant occurredAt) {

    enum Reason implements WireName {
        /** A payment whose order is not stored, such as one placed after the backup that was restored. */
        NO_ORDER,
        /** A payment whose amount is not its order's total. */
        WRONG_AMOUNT,
        /** A refund, made outside the shop, of a part of an order's total. */
        PARTIAL_REFUND
    }
}
