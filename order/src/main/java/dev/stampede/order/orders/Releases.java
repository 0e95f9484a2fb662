package dev.stampede.order.orders;

import dev.stampede.common.api.Json;
import dev.stampede.common.handover.Outcome;
import dev.stampede.common.handover.Outcomes;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.ledger.LedgerMapper;
import dev.stampede.order.ledger.LedgerMapper.Holding;
import dev.stampede.order.outbox.Outbox;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Ends orders, and gives their units back. */
@Component
public class Releases {

    private final OrderMapper orders;
    private final LedgerMapper ledgers;
    private final Outbox outbox;
    private final TransactionTemplate transaction;

    Releases(OrderMapper orders, LedgerMapper ledgers, Outbox outbox, TransactionTemplate transaction) {
        this.orders = orders;
        this.ledgers = ledgers;
        this.outbox = outbox;
        this.transaction = transaction;
    }

    /** Runs a transition on some orders of a sale, and in the same transaction frees the units of those it ended. */
    public void after(Runnable transition, long saleId, List<String> orderIds) {
        List<Outbox.Letter> letters = transaction.execute(_ -> {
            // The ledger first, as in intake, so that the two cannot deadlock and a rebuild's fence orders us.
            Ledger ledger = ledgers.lock(saleId);
            transition.run();
            List<Order> ended = orders.endedButHoldingStock(orderIds);
            return ended.isEmpty() ? List.of() : List.of(giveBack(ended, ledger));
        });
        outbox.tryDelivering(letters);
    }

    /** A unit returns once: ledger, buyer guard and outbox change only together with the order's flag. */
    private Outbox.Letter giveBack(List<Order> ended, Ledger ledger) {
        long saleId = ledger.saleId();
        orders.letGoOfStock(ended.stream().map(Order::id).toList());
        ledgers.addHeld(saleId, -ended.stream().mapToInt(Order::quantity).sum());

        var freed = ended.stream().collect(Collectors.toMap(Order::buyerId, Order::quantity, Integer::sum));
        var left = ledgers.holdings(saleId, Json.write(freed.keySet())).stream()
                .map(was -> new Holding(was.buyerId(), was.held() - freed.getOrDefault(was.buyerId(), 0)))
                .toList();
        ledgers.saveHoldings(saleId, Json.write(left));

        var outcomes = ended.stream().collect(Collectors.toMap(Order::id, _ -> Outcome.RELEASED));
        return outbox.add(new Outcomes(saleId, ledger.epoch(), outcomes));
    }
}
