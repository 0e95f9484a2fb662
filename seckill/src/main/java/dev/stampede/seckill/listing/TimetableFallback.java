package dev.stampede.seckill.listing;

import com.google.common.base.Suppliers;
import dev.stampede.common.calls.CircuitBreaker;
import dev.stampede.contracts.ledger.LedgerApi;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Lists the sales from MySQL while Redis is down, so that the home page still shows them. */
@Component
class TimetableFallback {
    /** How long Redis is left alone after a failure. A frozen one takes a request's whole time to fail. */
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final CircuitBreaker breaker = CircuitBreaker.withPause(TimetableFallback.class, PAUSE);
    private final Supplier<List<SaleView>> views = Suppliers.memoizeWithExpiration(this::read, PAUSE);
    private final SaleMapper sales;
    private final LedgerApi ledger;

    TimetableFallback(SaleMapper sales, LedgerApi ledger) {
        this.sales = sales;
        this.ledger = ledger;
    }

    <T> T orFromMySql(Supplier<T> fromRedis, Function<List<SaleView>, T> fromMySql) {
        if (!breaker.isOpen()) {
            try {
                return fromRedis.get();
            } catch (DataAccessException failure) {
                breaker.open("Listing the sales from MySQL", failure);
            }
        }
        return fromMySql.apply(views.get());
    }

    private List<SaleView> read() {
        Instant now = Instant.now();
        List<Sale> rows = sales.notEnded(now);
        Map<Long, Integer> held = rows.isEmpty()
                ? Map.of()
                : ledger.unitsHeld(rows.stream().map(Sale::id).toList());
        return rows.stream()
                .sorted(Comparator.comparing(Sale::startsAt).thenComparing(Sale::id))
                .map(row -> SaleView.of(LiveSale.archived(row, held.getOrDefault(row.id(), 0), now)))
                .toList();
    }
}
