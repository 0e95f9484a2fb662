package dev.stampede.cli.visitors;

import java.time.Instant;
import tools.jackson.databind.JsonNode;

/** What a page shows of a sale. {@code readAt} is when the shop read it, in epoch milliseconds. */
record ShownSale(long available, long waiting, long readAt) {

    static ShownSale of(JsonNode sale) {
        return new ShownSale(
                sale.required("available").asLong(),
                sale.required("waiting").asLong(),
                Instant.parse(sale.required("serverTime").asString()).toEpochMilli());
    }

    boolean isSoldOut() {
        return available <= waiting;
    }
}
