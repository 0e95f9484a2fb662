package dev.stampede.cli.shop;

import java.time.Instant;
import tools.jackson.databind.JsonNode;

/** A stored order. Its id is its ticket's id, and {@code createdAt} is by the shop's clock. */
public record Order(String id, String buyerId, int units, Instant createdAt) {
    static Order of(JsonNode json) {
        return new Order(
                json.required("id").asString(),
                json.required("buyerId").asString(),
                json.required("items")
                        .valueStream()
                        .mapToInt(item -> item.required("quantity").asInt())
                        .sum(),
                Instant.parse(json.required("createdAt").asString()));
    }
}
