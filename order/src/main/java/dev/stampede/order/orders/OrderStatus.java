package dev.stampede.order.orders;

import dev.stampede.contracts.WireName;

/** An order starts unpaid. */
public enum OrderStatus implements WireName {
    UNPAID,
    PAID,
    CANCELLED,
    EXPIRED,
    REFUNDING,
    REFUNDED
}
