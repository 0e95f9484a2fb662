package dev.stampede.seckill.admin;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import org.springframework.stereotype.Component;

/** Takes a change that MySQL has committed to Redis. If this instance dies first, the loader's job does it. */
@Component
class SalePublisher {

    /** How long to wait if the loader's job is loading the sale. After a 503, the caller might create the sale again. */
    private static final Duration TIME_TO_LOAD = Duration.ofSeconds(10);

    private final SaleMapper sales;
    private final SaleLoader loader;

    SalePublisher(SaleMapper sales, SaleLoader loader) {
        this.sales = sales;
        this.loader = loader;
    }

    /** Returns once the change holds everywhere: the last sold-out lease has run out, and every instance knows the siblings. */
    LiveSale publish(long saleId) {
        LiveSale sale = load(saleId);
        waitUntilItHolds(List.of(sale));
        return sale;
    }

    /** The same, for a change of one sale or several siblings that may have moved their start. Returns the sale with that id. */
    LiveSale publishInPlaceOf(long saleId, List<Sale> before) {
        var published = new HashMap<Long, LiveSale>();
        for (Sale old : before) {
            LiveSale sale = load(old.id());
            if (!sale.row().startsAt().equals(old.startsAt())) {
                loader.leaveSlot(old);
            }
            published.put(old.id(), sale);
        }
        waitUntilItHolds(published.values());
        return requireNonNull(published.get(saleId));
    }

    private LiveSale load(long saleId) {
        return loader.publish(sales.require(saleId), Instant.now().plus(TIME_TO_LOAD))
                .orElseThrow(() -> ErrorCode.SAVED_BUT_NOT_LOADED.exception());
    }

    private static void waitUntilItHolds(Collection<LiveSale> published) {
        long millis = 0;
        for (LiveSale sale : published) {
            long rowLife = sale.row().siblingIds().isEmpty() ? 0 : LiveSales.ROW_LIFE.toMillis();
            millis = Math.max(millis, Math.max(sale.frozenUntil() - sale.now(), rowLife));
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(millis));
    }
}
