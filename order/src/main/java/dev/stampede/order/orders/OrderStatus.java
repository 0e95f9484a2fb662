package dev.stampede.order.orders;

import dev.stampede.contracts.WireName;

/** An order starts unpaid. */
public enum OrderStatus implements WireName {
    UNPAID,
    PAID,
    CANCELLED,
    EXPIRED,
    REFUNDING,
    REFUNDED;

    /** Whether the buyer's money has come, even if it has gone back since. */
    public boolean wasPaid() {
        return this == PAID || this == REFUNDING || this == REFUNDED;
    }
}
