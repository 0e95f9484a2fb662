package dev.stampede.common.handover;

/** A ticket that has an order, as a rebuild reads it back from MySQL. */
public record StoredTicket(Reservation reservation, boolean holdsStock) {}
