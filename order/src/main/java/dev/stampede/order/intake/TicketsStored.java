package dev.stampede.order.intake;

import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.report.Outcome;
import java.util.List;
import java.util.Map;

/** An event that {@link OrderWriter} publishes inside its transaction. Repeated tickets are not in it. */
public record TicketsStored(long saleId, Map<Outcome, List<Ticket>> byOutcome, List<TicketBatch> batches) {}
