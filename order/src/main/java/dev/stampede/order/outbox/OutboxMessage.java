package dev.stampede.order.outbox;

import dev.stampede.contracts.report.OrderReport;

/** A report, and the id of its row in the outbox. */
public record OutboxMessage(String id, OrderReport report) {}
