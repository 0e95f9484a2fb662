package dev.stampede.order.intake;

import dev.stampede.common.api.Json;
import dev.stampede.common.handover.Outcome;
import dev.stampede.common.handover.Outcomes;
import dev.stampede.common.handover.Reservation;
import dev.stampede.common.handover.SaleTerms;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.ledger.LedgerMapper;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.outbox.Outbox;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;

/** Writes a batch of claims in one transaction. Each becomes an order or a rejection, once, however often it comes. */
@Component
class OrderWriter {

    private final LedgerMapper ledgers;
    private final OrderMapper orders;
    private final IntakeMapper intake;
    private final Outbox outbox;

    OrderWriter(LedgerMapper ledgers, OrderMapper orders, IntakeMapper intake, Outbox outbox) {
        this.ledgers = ledgers;
        this.orders = orders;
        this.intake = intake;
        this.outbox = outbox;
    }

    /** Returns what seckill should be told after the commit. */
    @Transactional
    List<Outbox.Letter> write(List<Claim> claims) {
        // By sale id, so that two instances lock ledgers in the same order.
        var bySale = claims.stream()
                .collect(Collectors.groupingBy(claim -> claim.terms().saleId(), TreeMap::new, Collectors.toList()));
        return bySale.values().stream()
                .map(this::writeSale)
                .filter(report -> !report.tickets().isEmpty())
                .map(outbox::add)
                .toList();
    }

    /** Does all the same work, and keeps none of it. */
    @Transactional
    List<Outbox.Letter> rehearse(List<Claim> claims) {
        TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
        return write(claims);
    }

    private Outcomes writeSale(List<Claim> claims) {
        SaleTerms terms = claims.getFirst().terms();
        long saleId = terms.saleId();
        ledgers.open(saleId, claims.stream().mapToInt(Claim::total).max().orElseThrow(), terms.limitPerBuyer());
        Ledger ledger = ledgers.lock(saleId);

        // Read under the lock: a slow instance may be writing these very entries, and one of us has waited.
        var decided = new HashSet<>(intake.alreadyDecided(jsonOf(claims, Reservation::id)));
        var guards = new Guards(ledger, ledgers.holdings(saleId, jsonOf(claims, Reservation::buyerId)));

        var outcomes = new HashMap<String, Outcome>();
        var accepted = new ArrayList<Reservation>();
        for (Claim claim : claims) {
            Reservation ticket = claim.ticket();
            if (decided.add(ticket.id())) {
                Outcome outcome = guards.judge(claim);
                outcomes.put(ticket.id(), outcome);
                if (outcome == Outcome.ORDERED) {
                    accepted.add(ticket);
                } else {
                    intake.reject(ticket.id(), saleId, ticket.buyerId(), outcome);
                }
            }
        }
        if (!accepted.isEmpty()) {
            // The time to pay starts now, not at the purchase: a buyer cannot pay for an order that is not there.
            Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
            orders.insertForTickets(terms, Json.write(accepted), now, now.plusSeconds(terms.payWithinSeconds()));
            ledgers.saveHoldings(saleId, Json.write(guards.holdings()));
            ledgers.addHeld(saleId, guards.unitsAdded());
        }
        return new Outcomes(saleId, ledger.epoch(), outcomes);
    }

    private static String jsonOf(List<Claim> claims, Function<Reservation, Object> field) {
        return Json.write(claims.stream().map(Claim::ticket).map(field).toList());
    }
}
