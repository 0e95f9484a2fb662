package dev.stampede.common.purchase;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;

import com.fasterxml.jackson.annotation.JsonFormat;

/**
 * One buyer's try at a sale.
 *
 * @param key its idempotency key
 */
public record Attempt(@JsonFormat(shape = STRING) long buyerId, String key, int quantity, boolean wouldWait) {}
