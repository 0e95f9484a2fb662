package dev.stampede.contracts.report;

import static java.util.Objects.requireNonNull;

import dev.stampede.contracts.purchase.Ticket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the order service tells seckill about one sale. It may arrive twice, late or out of order.
 *
 * @param epoch the ledger's when this happened; Redis must have caught up with it first
 * @param storedBatches ids of stream entries; their tickets are orders now, except those that have ended
 * @param buyerIds whose tickets have changed
 */
public record OrderReport(
        long saleId, long epoch, List<String> storedBatches, List<EndedTicket> endedTickets, List<String> buyerIds) {

    /** The tickets that MySQL has rejected for the stock or the limit. Those of an old epoch are no longer in Redis. */
    public static List<EndedTicket> rejectedAmong(List<Ticket> tickets, Map<String, Outcome> outcomesById) {
        var rejected = new ArrayList<EndedTicket>();
        for (Ticket ticket : tickets) {
            Outcome outcome = outcomesById.get(ticket.id());
            if (outcome == Outcome.OVER_STOCK || outcome == Outcome.OVER_LIMIT) {
                rejected.add(EndedTicket.of(ticket, outcome));
            }
        }
        return rejected;
    }

    /** A ticket that MySQL has rejected, or whose order has given its units back. */
    public record EndedTicket(String id, String buyerId, String key, Outcome outcome) {

        public static EndedTicket of(Ticket ticket, Outcome outcome) {
            return new EndedTicket(ticket.id(), ticket.buyerId(), requireNonNull(ticket.key()), outcome);
        }
    }
}
