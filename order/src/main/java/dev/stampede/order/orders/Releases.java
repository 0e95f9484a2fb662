package dev.stampede.order.orders;

import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.report.OrderReport;
import dev.stampede.contracts.report.Outcome;
import dev.stampede.order.inventory.InventoryMapper;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.ledger.LedgerMapper;
import dev.stampede.order.ledger.LedgerMapper.Holding;
import dev.stampede.order.outbox.ReportOutbox;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Ends orders, and gives their units back: to their sale, or to the inventory if they have none or it is settled. */
@Component
public class Releases {

    private final OrderMapper orders;
    private final LedgerMapper ledgers;
    private final InventoryMapper inventory;
    private final ReportOutbox outbox;
    private final TransactionTemplate transaction;

    Releases(
            OrderMapper orders,
            LedgerMapper ledgers,
            InventoryMapper inventory,
            ReportOutbox outbox,
            TransactionTemplate transaction) {
        this.orders = orders;
        this.ledgers = ledgers;
        this.inventory = inventory;
        this.outbox = outbox;
        this.transaction = transaction;
    }

    /**
     * Runs a transition on some orders, and in the same transaction frees the units of those it cancelled or expired.
     * They are all of one sale, or all from carts.
     */
    public void after(Runnable transition, @Nullable Long saleId, List<String> orderIds) {
        release(saleId, () -> {
            transition.run();
            List<Order> ended = orders.endedButHoldingStock(orderIds);
            if (!ended.isEmpty()) {
                orders.letGoOfStock(ended.stream().map(Order::id).toList());
            }
            return ended;
        });
    }

    /** The same for a refund. Its units are freed only if it returns true, as {@link Transitions#restock} does once. */
    public void afterRefund(Order order, BooleanSupplier refund) {
        release(order.saleId(), () -> refund.getAsBoolean() ? List.of(order) : List.of());
    }

    /** A unit returns once: stock, buyer guard and outbox change only for the orders whose flag {@code letGo} has cleared. */
    private void release(@Nullable Long saleId, Supplier<List<Order>> letGo) {
        List<OutboxMessage> reports = transaction.execute(_ -> {
            // Lock the ledger first, as intake does, to avoid a deadlock.
            // A rebuild's fence then comes before or after this.
            Ledger ledger = saleId == null ? null : ledgers.lock(saleId);
            List<Order> ended = letGo.get();
            if (ended.isEmpty()) {
                return List.of();
            }
            if (ledger == null || ledger.settled()) {
                Order.unitsByProduct(ended).forEach(inventory::add);
            }
            return ledger == null ? List.of() : List.of(returnToSale(ended, ledger));
        });
        outbox.tryDelivering(reports);
    }

    private OutboxMessage returnToSale(List<Order> ended, Ledger ledger) {
        long saleId = ledger.saleId();
        ledgers.addHeld(saleId, -ended.stream().mapToInt(Order::quantity).sum());

        var freed = ended.stream().collect(Collectors.toMap(Order::buyerId, Order::quantity, Integer::sum));
        var left = ledgers.holdings(saleId, Json.write(freed.keySet())).stream()
                .map(was -> new Holding(was.buyerId(), was.held() - freed.getOrDefault(was.buyerId(), 0)))
                .toList();
        ledgers.saveHoldings(saleId, Json.write(left));

        List<Ticket> tickets = ended.stream().map(Order::ticket).toList();
        return outbox.add(
                saleId,
                new OrderReport(
                        saleId,
                        ledger.epoch(),
                        List.of(),
                        tickets.stream()
                                .map(ticket -> OrderReport.EndedTicket.of(ticket, Outcome.RELEASED))
                                .toList(),
                        tickets.stream().map(Ticket::buyerId).distinct().toList()));
    }
}
