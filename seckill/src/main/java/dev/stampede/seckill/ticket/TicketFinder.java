package dev.stampede.seckill.ticket;

import dev.stampede.common.purchase.Ticket;
import dev.stampede.common.purchase.TicketQuery;
import dev.stampede.seckill.ledger.Ledger;
import dev.stampede.seckill.rebuild.MissingSales;
import dev.stampede.seckill.sale.Sale;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds buyers' tickets: in Redis, or among the orders if the sale is archived. An unknown sale ends the request. */
@Component
public class TicketFinder {
    private final Tickets tickets;
    private final MissingSales missing;
    private final Ledger ledger;

    TicketFinder(Tickets tickets, MissingSales missing, Ledger ledger) {
        this.tickets = tickets;
        this.missing = missing;
        this.ledger = ledger;
    }

    /** Newest first. */
    public List<Ticket> latest(long saleId, long buyerId, int count) {
        return page(saleId, buyerId, null, count);
    }

    List<Ticket> page(long saleId, long buyerId, @Nullable TicketCursor after, int count) {
        return tickets.of(saleId, List.of(buyerId), after == null ? null : after.key(), count)
                .map(List::getFirst)
                .orElseGet(() -> {
                    Sale archived = missing.explain(saleId).archivedOrThrow();
                    return ledger.ticketsOf(archived.id(), buyerId, after == null ? null : after.id(), count);
                });
    }

    /** For the gateway's event streams, which get a refusal as a value. */
    List<TicketQuery.Answer> answer(TicketQuery query, int count) {
        Optional<List<List<Ticket>>> lists = tickets.of(query.saleId(), query.buyerIds(), null, count);
        if (lists.isPresent()) {
            return lists.get().stream()
                    .map(own -> new TicketQuery.Answer(own, null))
                    .toList();
        }
        MissingSales.Reason reason = missing.explain(query.saleId());
        if (reason.archived() == null) {
            return Collections.nCopies(query.buyerIds().size(), new TicketQuery.Answer(List.of(), reason.refusal()));
        }
        return query.buyerIds().stream()
                .map(buyerId -> new TicketQuery.Answer(ledger.ticketsOf(query.saleId(), buyerId, null, count), null))
                .toList();
    }
}
