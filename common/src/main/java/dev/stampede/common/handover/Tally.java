package dev.stampede.common.handover;

import java.util.List;

/**
 * MySQL's side of a sale's audit, read at one moment. Quantities are in units.
 *
 * @param undelivered outbox rows that seckill has not confirmed
 * @param problems what order's own tables disagree on
 */
public record Tally(long unpaid, long paid, long undelivered, List<String> problems) {}
