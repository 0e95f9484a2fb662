package dev.stampede.contracts.traffic;

import dev.stampede.contracts.WireName;

/** How a purchase was answered, and so how far it got. */
public enum Answer implements WireName {
    /** 429. */
    RATE_LIMITED,
    /** "Sold out" from the gateway's memory, under a lease. */
    SOLD_OUT_AT_GATEWAY,
    /** Any refusal that Redis decided. */
    REFUSED,
    /** 202 with a place in line. */
    WAITING,
    /** Any other 202, repeats included. */
    RESERVED,
    /** 503. */
    UNAVAILABLE
}
