package dev.stampede.cli.targets;

/** The money that the payment provider has on record for one order. */
public record Transaction(long paidCents, long refundedCents) {
    /** For an order whose payment was never started. */
    public static final Transaction NONE = new Transaction(0, 0);

    public long keptCents() {
        return paidCents - refundedCents;
    }

    public String describe() {
        return "%d cents paid and %d refunded".formatted(paidCents, refundedCents);
    }
}
