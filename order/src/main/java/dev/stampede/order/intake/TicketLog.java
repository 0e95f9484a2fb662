package dev.stampede.order.intake;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.stampede.common.api.RequestId;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.tracing.Sampling;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Counts and logs the tickets of each transaction that commits. */
@Component
class TicketLog {
    private static final Logger log = LoggerFactory.getLogger(TicketLog.class);

    /** A line for each ticket would cost more than storing it does. */
    private static final int TICKETS_PER_LINE = 100;

    @TransactionalEventListener
    void log(TicketsStored stored) {
        stored.byOutcome().forEach((outcome, tickets) -> {
            Meters.count("tickets.stored", "outcome", outcome.wireName(), tickets.size());
            for (List<Ticket> some : Lists.partition(tickets, TICKETS_PER_LINE)) {
                log.info(
                        "Tickets {}: {}",
                        outcome.wireName(),
                        some.stream().map(TicketLog::nameOf).collect(joining(" ")));
            }
        });
    }

    private static String nameOf(Ticket ticket) {
        String requestId = RequestId.given(Sampling.unmarked(ticket.requestId()));
        return requestId == null ? ticket.id() : ticket.id() + "=" + requestId;
    }
}
