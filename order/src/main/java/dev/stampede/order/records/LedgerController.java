package dev.stampede.order.records;

import static java.util.stream.Collectors.toMap;

import dev.stampede.chassis.Paging;
import dev.stampede.contracts.ledger.Fence;
import dev.stampede.contracts.ledger.LedgerApi;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderMapper;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LedgerController implements LedgerApi {
    private static final int PAGE_SIZE = 500;

    private final SaleRecords records;
    private final OrderMapper orders;
    private final TallyMapper tallies;

    LedgerController(SaleRecords records, OrderMapper orders, TallyMapper tallies) {
        this.records = records;
        this.orders = orders;
        this.tallies = tallies;
    }

    @Override
    public Fence raiseEpoch(long saleId, long epoch) {
        return records.raiseEpoch(saleId, epoch);
    }

    @Override
    public List<Ticket> ticketsAfter(long saleId, String ticketId) {
        return orders.ofSale(saleId, ticketId, PAGE_SIZE).stream()
                .map(Order::ticket)
                .toList();
    }

    @Override
    public List<Ticket> ticketsOf(long saleId, long buyerId, @Nullable String beforeId, int count) {
        var own = OrderMapper.Filter.ofBuyer(buyerId, saleId);
        return orders.newest(own, new Paging(null, beforeId).beforeTimeId(), count).stream()
                .map(Order::ticket)
                .toList();
    }

    @Override
    public Map<Long, Integer> unitsHeld(List<Long> saleIds) {
        return tallies.ledgers(saleIds).stream().collect(toMap(Ledger::saleId, Ledger::held));
    }
}
