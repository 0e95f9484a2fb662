package dev.stampede.seckill.ticket;

import dev.stampede.chassis.Page;
import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.ledger.LedgerApi;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketQuery;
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
    private final LedgerApi ledger;

    TicketFinder(Tickets tickets, MissingSales missing, LedgerApi ledger) {
        this.tickets = tickets;
        this.missing = missing;
        this.ledger = ledger;
    }

    /** Newest first. A cursor from Redis is the hash of a key, and one from MySQL is a ticket's id. */
    public Page<Ticket> page(long saleId, long buyerId, @Nullable String cursor, int size) {
        if (cursor != null && Ids.isTimeId(cursor)) {
            return fromOrders(saleId, buyerId, cursor, size);
        }
        return tickets.of(saleId, List.of(buyerId), cursor, size)
                .map(List::getFirst)
                .orElseGet(() -> {
                    Sale archived = missing.explain(saleId).archivedOrThrow();
                    if (cursor != null) {
                        throw ErrorCode.CURSOR_OUTDATED.exception();
                    }
                    return fromOrders(archived.id(), buyerId, null, size);
                });
    }

    /** For the gateway's event streams, which get a refusal as a value. */
    List<TicketQuery.Answer> answer(TicketQuery query, int count) {
        Optional<List<Page<Ticket>>> pages = tickets.of(query.saleId(), query.buyerIds(), null, count);
        if (pages.isPresent()) {
            return pages.get().stream()
                    .map(own -> new TicketQuery.Answer(own.items(), null))
                    .toList();
        }
        MissingSales.Reason reason = missing.explain(query.saleId());
        if (reason.archived() == null) {
            return Collections.nCopies(query.buyerIds().size(), new TicketQuery.Answer(List.of(), reason.refusal()));
        }
        return query.buyerIds().stream()
                .map(buyerId -> new TicketQuery.Answer(
                        fromOrders(query.saleId(), buyerId, null, count).items(), null))
                .toList();
    }

    private Page<Ticket> fromOrders(long saleId, long buyerId, @Nullable String beforeId, int size) {
        return Page.of(ledger.ticketsOf(saleId, buyerId, beforeId, size + 1), size, Ticket::id)
                .map(Ticket::forBuyer);
    }
}
