package dev.stampede.order.intake;

import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.report.Outcome;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.ledger.LedgerMapper.Holding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** MySQL's check of what Redis has granted, within one transaction that has locked the sale's ledger. */
final class StockCheck {
    private final Ledger ledger;
    private final Map<Long, Integer> heldByBuyer = new TreeMap<>();
    private final Map<Long, Integer> heldInSiblings = new HashMap<>();
    private int unitsTaken;

    StockCheck(Ledger ledger, List<Holding> holdings) {
        this.ledger = ledger;
        holdings.forEach(holding -> heldByBuyer.put(holding.buyerId(), holding.held()));
    }

    /** What buyers hold in a sibling sale counts towards their limit. */
    void countElsewhere(List<Holding> holdings) {
        holdings.forEach(holding -> heldInSiblings.merge(holding.buyerId(), holding.held(), Integer::sum));
    }

    /** Takes the ticket's units, or says why not. */
    Outcome take(Ticket ticket, long epoch) {
        // The sale was rebuilt without this ticket, so its units may have been sold again.
        if (epoch < ledger.epoch()) {
            return Outcome.OLD_EPOCH;
        }
        // Stock before limit: a limit rejection returns the units, and must not return any that do not exist.
        if (ledger.settled() || ledger.held() + unitsTaken + ticket.quantity() > ledger.total()) {
            return Outcome.OVER_STOCK;
        }
        long buyerId = Long.parseLong(ticket.buyerId());
        int held = heldByBuyer.getOrDefault(buyerId, 0) + ticket.quantity();
        if (held + heldInSiblings.getOrDefault(buyerId, 0) > ledger.limitPerBuyer()) {
            return Outcome.OVER_LIMIT;
        }
        heldByBuyer.put(buyerId, held);
        unitsTaken += ticket.quantity();
        return Outcome.ORDERED;
    }

    int unitsTaken() {
        return unitsTaken;
    }

    List<Holding> holdings() {
        return heldByBuyer.entrySet().stream()
                .map(buyer -> new Holding(buyer.getKey(), buyer.getValue()))
                .toList();
    }
}
