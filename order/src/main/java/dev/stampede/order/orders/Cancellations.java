package dev.stampede.order.orders;

import dev.stampede.common.handover.Outcome;
import dev.stampede.common.handover.Outcomes;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.ledger.LedgerMapper;
import dev.stampede.order.outbox.Outbox;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Cancels orders, and gives their units back. */
@Component
class Cancellations {

    private final OrderMapper orders;
    private final LedgerMapper ledgers;
    private final Outbox outbox;
    private final TransactionTemplate transaction;

    Cancellations(OrderMapper orders, LedgerMapper ledgers, Outbox outbox, TransactionTemplate transaction) {
        this.orders = orders;
        this.ledgers = ledgers;
        this.outbox = outbox;
        this.transaction = transaction;
    }

    /** Does nothing to an order that no longer awaits payment. */
    void cancel(Order order) {
        List<Outbox.Letter> letters = transaction.execute(_ -> {
            // The ledger first, as in intake, so that the two cannot deadlock and a rebuild's fence orders us.
            Ledger ledger = ledgers.lock(order.saleId());
            return orders.markCancelled(order.id()) ? giveBack(order, ledger) : List.of();
        });
        outbox.tryDelivering(letters);
    }

    /** A unit returns once: ledger, buyer guard and outbox change only together with the order's flag. */
    private List<Outbox.Letter> giveBack(Order order, Ledger ledger) {
        if (!orders.letGoOfStock(order.id())) {
            return List.of();
        }
        ledgers.addHeld(order.saleId(), -order.quantity());
        ledgers.reduceHolding(order.saleId(), order.buyerId(), order.quantity());
        return List.of(outbox.add(new Outcomes(order.saleId(), ledger.epoch(), Map.of(order.id(), Outcome.RELEASED))));
    }
}
