package dev.stampede.order.payment;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code payments}. */
public record Payment(
        String orderId,
        @Nullable String codeUrl,
        Instant nextPrepayAt,
        int prepays,
        boolean cancelAsked,
        @Nullable String transactionId,
        boolean followed,
        @Nullable String problem) {}
