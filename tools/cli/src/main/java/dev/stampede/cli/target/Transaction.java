package dev.stampede.cli.shop;

import tools.jackson.databind.JsonNode;

/** The money that the payment provider has on record for one order. */
public record Transaction(long paidCents, long refundedCents) {
    /** For an order whose payment was never started. */
    static final Transaction NONE = new Transaction(0, 0);

    static Transaction of(JsonNode json) {
        return new Transaction(
                json.required("paidCents").asLong(),
                json.required("refundedCents").asLong());
    }

    public long keptCents() {
        return paidCents - refundedCents;
    }

    public String describe() {
        return "%d cents paid and %d refunded".formatted(paidCents, refundedCents);
    }
}
