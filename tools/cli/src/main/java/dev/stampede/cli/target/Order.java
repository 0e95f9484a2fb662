package dev.stampede.cli.shop;

import java.time.Instant;
import tools.jackson.databind.JsonNode;

/** A stored order. Its id is its ticket's id, and its times are by the shop's clock. */
public record Order(
        String id, String buyerId, int units, long totalCents, String status, Instant createdAt, Instant payBy) {
    public static final String PAID = "paid";
    public static final String EXPIRED = "expired";
    public static final String REFUNDING = "refunding";
    public static final String REFUNDED = "refunded";

    static Order of(JsonNode json) {
        return new Order(
                json.required("id").asString(),
                json.required("buyerId").asString(),
                json.required("items")
                        .valueStream()
                        .mapToInt(item -> item.required("quantity").asInt())
                        .sum(),
                json.required("totalCents").asLong(),
                json.required("status").asString(),
                Instant.parse(json.required("createdAt").asString()),
                Instant.parse(json.required("payBy").asString()));
    }

    public boolean is(String wanted) {
        return status.equals(wanted);
    }
}
