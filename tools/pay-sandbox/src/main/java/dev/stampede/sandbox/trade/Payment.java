package dev.stampede.sandbox.trade;

/** How an attempt to pay ended, and the trade after it. */
public record Payment(Result result, Trade trade) {

    public enum Result {
        PAID,
        ALREADY_PAID,
        CLOSED,
        EXPIRED,
        CODE_VOID
    }
}
