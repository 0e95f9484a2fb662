package dev.stampede.cli.history;

/** The kinds of request that a buyer or the admin sends. */
public enum Action {
    BUY,
    /** A purchase with {@code "wait": true}. */
    JOIN,
    LEAVE,
    LIST_TICKETS,
    GET_CODE,
    /** Paying a code in the sandbox. */
    SCAN,
    /** Paying in another seckill, where it is one request. */
    PAY,
    CANCEL,
    FILL_CART,
    CHECK_OUT,

    // The admin's.
    SHIP,
    /** A refund that leaves it to the shop whether the units come back. */
    REFUND,
    /** A refund with {@code "restock": true}. */
    RESTOCK,
    EDIT_SALE,
    BLOCK,
    UNBLOCK,
    EXPORT,
    IMPORT;

    public boolean isPurchase() {
        return this == BUY || this == JOIN;
    }

    /** Whether it takes units or gives them back. */
    public boolean movesUnits() {
        return asksForOrder() || this == CANCEL || this == REFUND || this == RESTOCK;
    }

    /** Such a request has an idempotency key. */
    public boolean asksForOrder() {
        return isPurchase() || this == CHECK_OUT;
    }
}
