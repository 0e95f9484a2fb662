package dev.stampede.cli.targets;

import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A stored order. Its id is its ticket's id, and its times are epoch milliseconds by the shop's clock.
 *
 * @param saleId empty for an order from a cart
 * @param gone true if it was refunded, and its units did not come back
 */
public record Order(
        String id,
        String saleId,
        String buyerId,
        String status,
        int units,
        long cents,
        List<String> serials,
        boolean shipped,
        boolean gone,
        long createdAt,
        long payBy) {

    /** A run can have a million orders, so only one copy is kept of each text that repeats. */
    static Order of(JsonNode json) {
        return new Order(
                json.required("id").asString(),
                json.path("saleId").asString("").intern(),
                json.required("buyerId").asString().intern(),
                json.required("status").asString().intern(),
                json.required("items").findValues("quantity").stream()
                        .mapToInt(JsonNode::asInt)
                        .sum(),
                json.required("totalCents").asLong(),
                List.copyOf(json.path("serials")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList()),
                json.hasNonNull("shipment"),
                json.path("gone").asBoolean(false),
                Instant.parse(json.required("createdAt").asString()).toEpochMilli(),
                Instant.parse(json.required("payBy").asString()).toEpochMilli());
    }

    /** An order of another seckill, which tells no more than this. Its time is when it was first listed. */
    public static Order listed(String id, String saleId, String buyerId, long seenAt) {
        return new Order(id, saleId, buyerId, "unpaid", 1, 0, List.of(), false, false, seenAt, Long.MAX_VALUE);
    }

    public boolean is(String wantedStatus) {
        return status.equals(wantedStatus);
    }

    public boolean isLive() {
        return is("paid") || is("unpaid");
    }

    /** Also while the refund is under way. */
    public boolean isRefunded() {
        return is("refunding") || is("refunded");
    }

    /** The units that it keeps from other buyers. */
    public int unitsHeld() {
        return isLive() || gone ? units : 0;
    }
}
