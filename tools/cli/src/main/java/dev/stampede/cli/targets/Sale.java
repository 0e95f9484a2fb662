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
        @Nullable String seed) {}
