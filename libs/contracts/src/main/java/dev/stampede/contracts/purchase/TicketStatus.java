package dev.stampede.contracts.purchase;

import dev.stampede.contracts.WireName;

/** A ticket goes from waiting, if it must, to reserved and ordered. The other four are the ways it can end. */
public enum TicketStatus implements WireName {
    WAITING,
    RESERVED,
    ORDERED,
    /** Its order was cancelled, expired or refunded. */
    RELEASED,
    /** Its buyer left the line. */
    LEFT,
    /** The sale ended while it waited. */
    MISSED,
    /** MySQL refused it. */
    FAILED
}
