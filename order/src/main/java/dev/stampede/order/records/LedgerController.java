package dev.stampede.order.records;

import static java.util.stream.Collectors.toMap;

import dev.stampede.chassis.Paging;
import dev.stampede.contracts.ledger.Fence;
import dev.stampede.contracts.ledger.LedgerApi;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.ledger.LedgerMapper;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderFilter;
import dev.stampede.order.orders.OrderMapper;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LedgerController implements LedgerApi {
    private static final int PAGE_SIZE = 1000;

    private final LedgerMapper ledgers;
    private final OrderMapper orders;
    private final TallyMapper tallies;
    private final JdbcClient jdbc;

    LedgerController(LedgerMapper ledgers, OrderMapper orders, TallyMapper tallies, JdbcClient jdbc) {
        this.jdbc = jdbc;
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

    /** The sale is shut while all its orders are read. So this is plain JDBC, which makes a row many times faster than MyBatis. */
    @Override
    public List<Ticket> ticketsAfter(long saleId, String ticketId) {
        return jdbc.sql("""
                        SELECT id, buyer_id, quantity, holds_stock, serials, request_key FROM orders FORCE INDEX (by_sale)
                        WHERE sale_id = ? AND id > ? ORDER BY id LIMIT ?""")
                .params(saleId, ticketId, PAGE_SIZE)
                .query((row, _) -> Order.ticketOf(
                        row.getString(1),
                        saleId,
                        row.getLong(2),
                        row.getInt(3),
                        row.getBoolean(4),
                        row.getString(5),
                        row.getString(6)))
                .list();
    }

    @Override
    public List<Ticket> ticketsOf(long saleId, long buyerId, @Nullable String beforeId, int count) {
        var own = OrderFilter.ofBuyer(buyerId, saleId);
        return orders.newest(own, new Paging(null, beforeId).beforeTimeId(), count).stream()
                .map(Order::ticket)
                .toList();
    }

    @Override
    public Map<Long, Integer> unitsHeld(List<Long> saleIds) {
        return tallies.ledgers(saleIds).stream().collect(toMap(Ledger::saleId, Ledger::held));
    }
}
