package dev.stampede.contracts.mail;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a mail says of an order.
 *
 * @param payBy null if it can no longer be paid
 * @param parcel its carrier and tracking number, or empty
 */
public record OrderFacts(
        List<String> items, long totalCents, @Nullable Instant payBy, String parcel) {}
