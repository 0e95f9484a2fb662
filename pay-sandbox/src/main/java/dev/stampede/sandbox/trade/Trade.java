package dev.stampede.sandbox.trade;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code trades}. The transaction id and the time of payment are set together. */
public record Trade(
        String outTradeNo,
        String description,
        @Nullable String attach,
        String notifyUrl,
        long totalCents,
        TradeState state,
        String codeUrl,
        @Nullable String transactionId,
        @Nullable Instant paidAt,
        long queries) {}
