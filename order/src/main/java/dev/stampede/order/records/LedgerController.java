package dev.stampede.order.records;

import static java.util.stream.Collectors.toMap;

import dev.stampede.chassis.Paging;
import dev.stampede.contracts.ledger.Fence;
import dev.stampede.contracts.ledger.LedgerApi;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.ledger.LedgerMapper;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderMapper;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LedgerController implements LedgerApi {
    private static final int PAGE_SIZE = 500;

    private final LedgerMapper ledgers;
    private final OrderMapper orders;
    private final TallyMapper tallies;

    LedgerController(LedgerMapper ledgers, OrderMapper orders, TallyMapper tallies) {
        this.ledgers = ledgers;
        this.orders = orders;
        this.tallies = tallies;
    }

    /** Takes the ledger's lock, so a batch is either committed before the fence or checked after it. */
    @Override
    @Transactional
    public Fence raiseEpoch(long saleId, long epoch) {
        ledgers.open(saleId, 0, 0);
        return new Fence(ledgers.raiseEpoch(saleId, epoch), ledgers.lock(saleId).epoch());
    }

    @Override
    public List<Ticket> ticketsAfter(long saleId, String ticketId) {
        return orders.ofSale(saleId, ticketId, PAGE_SIZE).stream()
                .map(Order::ticket)
                .toList();
    }

    @Override
    public List<Ticket> ticketsOf(long saleId, long buyerId, @Nullable String beforeId, int count) {
        var own = OrderMapper.Filter.ofBuyer(buyerId, saleId, null);
        return orders.newest(own, new Paging(null, beforeId).beforeTimeId(), count).stream()
                .map(Order::ticket)
                .toList();
    }

    @Override
    public Map<Long, Integer> unitsHeld(List<Long> saleIds) {
        return tallies.ledgers(saleIds).stream().collect(toMap(Ledger::saleId, Ledger::held));
    }
}
