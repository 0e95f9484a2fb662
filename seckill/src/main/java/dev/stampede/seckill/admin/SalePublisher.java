package dev.stampede.seckill.admin;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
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
        LiveSale sale = loader.publish(sales.require(saleId), Instant.now().plus(TIME_TO_LOAD))
                .orElseThrow(() -> ErrorCode.SAVED_BUT_NOT_LOADED.exception());
        long rowLife = sale.row().siblingIds().isEmpty() ? 0 : LiveSales.ROW_LIFE.toMillis();
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(Math.max(sale.frozenUntil() - sale.now(), rowLife)));
        return sale;
    }

    /** The same, for a change that may have moved the start. */
    LiveSale publishInPlaceOf(Sale before) {
        LiveSale after = publish(before.id());
        if (!after.row().startsAt().equals(before.startsAt())) {
            loader.leaveSlot(before);
        }
        return after;
    }
}
