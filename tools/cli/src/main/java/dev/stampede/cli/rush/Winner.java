package dev.stampede.cli.rush;

/** A buyer with an unpaid order. */
record Winner(String token, String orderId) {}
