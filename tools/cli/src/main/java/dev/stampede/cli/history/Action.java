package dev.stampede.cli.soak.history;

/** The kinds of request that a buyer sends. */
public enum Action {
    BUY,
    /** A purchase with {@code "wait": true}. */
    JOIN,
    LEAVE,
    LIST_TICKETS,
    GET_CODE,
    /** Paying a code in the sandbox. */
    SCAN,
    CANCEL,
    FILL_CART,
    CHECK_OUT;

    public boolean isPurchase() {
        return this == BUY || this == JOIN;
    }
}
