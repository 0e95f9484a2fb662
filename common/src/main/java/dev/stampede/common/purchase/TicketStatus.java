package dev.stampede.common.purchase;

import dev.stampede.common.api.WireName;

/** A ticket starts as reserved, becomes ordered, and may end as released or failed. */
public enum TicketStatus implements WireName {
    RESERVED,
    ORDERED,
    RELEASED,
    FAILED
}
