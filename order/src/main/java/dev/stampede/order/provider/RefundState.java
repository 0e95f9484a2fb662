package dev.stampede.order.provider;

/** The provider's record of a refund. */
public record RefundState(Status status, long cents) {
    /** The names are WeChat Pay's. */
    public enum Status {
        PROCESSING,
        SUCCESS,
        /** The refund has failed for good. It can be made again, under a new refund number. */
        CLOSED,
        /** The money could not reach the buyer's card. A person must settle it with the provider. */
        ABNORMAL
    }

    public boolean isDone() {
        return status == Status.SUCCESS;
    }

    /** Whether the money has gone back, or is on its way. */
    public boolean isAccepted() {
        return status == Status.SUCCESS || status == Status.PROCESSING;
    }
}
