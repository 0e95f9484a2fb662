package dev.stampede.seckill.admin;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.api.Problem;
import dev.stampede.common.purchase.Refusal;
import dev.stampede.seckill.rebuild.Rebuild;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Changes sales. Each change is committed to MySQL first; if this instance dies then, the loader takes it to Redis. */
@Component
class SaleAdmin {

    /** Bounds the timetable, which is one reply. */
    private static final int MAX_COMING_SALES = 1000;

    /** The loader's job may take over even a new sale. A 503 would then have the caller create it a second time. */
    private static final Duration TIME_TO_LOAD = Duration.ofSeconds(10);

    private record Prepared(Sale sale, Rebuild load) {}

    private final SaleMapper sales;
    private final LiveSales live;
    private final Rebuild.Scripts rebuilds;
    private final SaleLoader loader;
    private final TransactionTemplate transaction;

    SaleAdmin(
            SaleMapper sales,
            LiveSales live,
            Rebuild.Scripts rebuilds,
            SaleLoader loader,
            TransactionTemplate transaction) {
        this.sales = sales;
        this.live = live;
        this.rebuilds = rebuilds;
        this.loader = loader;
        this.transaction = transaction;
    }

    LiveSale create(Sale draft) {
        if (sales.countNotEnded(live.now()) >= MAX_COMING_SALES) {
            throw Problem.of(409, "too_many_sales", MAX_COMING_SALES + " sales are open or coming. Close some first.")
                    .asException();
        }
        // Loading begins before the commit. Nobody else can have seen the sale by then, so it has no holders, and the
        // order service need not be asked, or even be up.
        Prepared prepared = transaction.execute(_ -> {
            sales.insert(draft);
            Sale sale = sales.justCreated();
            Rebuild load = rebuilds.begin(sale.id(), 0)
                    .orElseThrow(() -> new IllegalStateException(
                            "Redis already has a sale " + sale.id() + ". Was MySQL wiped without it?"));
            load.addSerials(sale);
            return new Prepared(sale, load);
        });
        prepared.load().finish(prepared.sale(), Duration.ZERO);
        return publish(prepared.sale().id());
    }

    /** Redis is given the new total, not the quantity, so repeating that step adds nothing. */
    LiveSale restock(long saleId, long adminId, String key, int quantity) {
        Instant now = Instant.ofEpochMilli(loader.require(saleId).now());
        transaction.executeWithoutResult(_ -> {
            Sale sale = sales.lock(saleId);
            Optional<Integer> earlier = sales.restockedQuantity(saleId, adminId, key);
            if (earlier.isEmpty()) {
                if (!now.isBefore(sale.endsAt())) {
                    throw Refusal.ENDED.problem().asException();
                }
                sale.stockMode().checkStock((long) sale.total() + quantity);
                sales.recordRestock(saleId, adminId, key, quantity);
                sales.addStock(saleId, quantity);
            } else if (earlier.get() != quantity) {
                throw Refusal.KEY_REUSED.problem().asException();
            }
        });
        return publish(saleId);
    }

    LiveSale close(long saleId) {
        sales.close(saleId, live.now());
        return publish(saleId);
    }

    /** Returns once the change holds at every gateway, which is when the last sold-out lease has run out. */
    private LiveSale publish(long saleId) {
        LiveSale sale = loader.publish(sales.require(saleId), Instant.now().plus(TIME_TO_LOAD))
                .orElseThrow(() -> Problem.of(503, "The change is saved, and takes effect once the sale is loaded.")
                        .asException());
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(sale.frozenUntil() - sale.now()));
        return sale;
    }
}
