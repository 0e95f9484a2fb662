package dev.stampede.cli.targets;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What anybody can see of a sale.
 *
 * @param seed of its draw; null until the start has passed
 */
public record Sale(
        String id,
        @Nullable String state,
        Instant startsAt,
        String seedHash,
        @Nullable String seed) {
    /** The hash in which Redis has the sale. Ids from a million millions on are spread over 64 partitions. */
    public static String redisKey(String saleId) {
        long id = Long.parseLong(saleId);
        return "sale:{p%d}:%s".formatted(id % (id < 1_000_000_000_000L ? 8 : 64), saleId);
    }
}
