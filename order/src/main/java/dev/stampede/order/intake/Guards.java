package dev.stampede.order.intake;

import dev.stampede.common.handover.Outcome;
import dev.stampede.common.handover.Reservation;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.ledger.LedgerMapper.Holding;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** MySQL's check of what Redis granted, for one batch of one sale whose ledger is locked. */
final class Guards {

    private final Ledger ledger;
    private final Map<Long, Integer> heldByBuyer = new TreeMap<>();
    private int unitsAdded;

    Guards(Ledger ledger, List<Holding> holdings) {
        this.ledger = ledger;
        holdings.forEach(holding -> heldByBuyer.put(holding.buyerId(), holding.held()));
    }

    Outcome judge(Claim claim) {
        Reservation ticket = claim.ticket();
        // The sale was rebuilt without this ticket, so its units may have been sold again.
        if (claim.epoch() < ledger.epoch()) {
            return Outcome.OLD_EPOCH;
        }
        // Stock before limit: a limit rejection returns the units, and must not return any that do not exist.
        if (ledger.held() + unitsAdded + ticket.quantity() > ledger.total()) {
            return Outcome.OVER_STOCK;
        }
        int held = heldByBuyer.getOrDefault(ticket.buyerId(), 0) + ticket.quantity();
        if (held > ledger.limitPerBuyer()) {
            return Outcome.OVER_LIMIT;
        }
        heldByBuyer.put(ticket.buyerId(), held);
        unitsAdded += ticket.quantity();
        return Outcome.ORDERED;
    }

    int unitsAdded() {
        return unitsAdded;
    }

    List<Holding> holdings() {
        return heldByBuyer.entrySet().stream()
                .map(buyer -> new Holding(buyer.getKey(), buyer.getValue()))
                .toList();
    }
}
