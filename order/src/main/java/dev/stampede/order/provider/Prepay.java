package dev.stampede.order.provider;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request for a payment code. "Prepay" is WeChat Pay's name for it. The provider refuses a repeat in which any value
 * has changed.
 *
 * @param buyerAddress the buyer's IP address, for {@link PaymentMethod#H5} only
 */
public record Prepay(
        String tradeNumber,
        String title,
        long cents,
        Instant expiresAt,
        PaymentMethod method,
        @Nullable String buyerAddress) {}
