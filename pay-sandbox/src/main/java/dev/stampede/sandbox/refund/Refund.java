package dev.stampede.sandbox.refund;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code refunds}. */
record Refund(
        String outRefundNo,
        String refundId,
        String outTradeNo,
        long refundCents,
        @Nullable String notifyUrl,
        Instant createdAt,
        @Nullable Instant succeededAt) {}
