package dev.stampede.cli.shop;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What anybody can see of a sale's draw.
 *
 * @param seed null until the start has passed
 */
public record Sale(
        String id,
        Instant startsAt,
        String seedHash,
        @Nullable String seed) {
    static Sale of(JsonNode json) {
        return new Sale(
                json.required("id").asString(),
                Instant.parse(json.required("startsAt").asString()),
                json.required("seedHash").asString(),
                json.hasNonNull("seed") ? json.path("seed").asString() : null);
    }
}
