package dev.stampede.seckill.admin;

import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Keeps the demo's timetable filled: a half-price sale in the current two-hour slot and in each of the next three,
 * whose lines are open. */
@Component
@ConditionalOnBooleanProperty("stampede.demo")
class DemoSales {

    private static final Duration SLOT = Duration.ofHours(2);
    private static final int SLOTS = 4;

    private final SaleAdmin admin;
    private final SaleMapper sales;
    private final LiveSales live;
    private final SaleLoader loader;
    private final Catalog catalog;
    private Instant filledUntil = Instant.EPOCH;

    DemoSales(SaleAdmin admin, SaleMapper sales, LiveSales live, SaleLoader loader, Catalog catalog) {
        this.admin = admin;
        this.sales = sales;
        this.live = live;
        this.loader = loader;
        this.catalog = catalog;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void fill() {
        Instant now = live.now();
        if (now.isBefore(filledUntil)) {
            return;
        }
        var products = catalog.first(SLOTS);
        long current = now.getEpochSecond() / SLOT.toSeconds();
        for (long slot = current; slot < current + SLOTS; slot++) {
            offer("slot " + slot, products.get(Math.floorMod(slot, products.size())), slot);
        }
        // An earlier run may have sold out or closed this slot's sale, and a shop that starts should have one open.
        for (int extra = 1; !anyOpen(now); extra++) {
            offer("slot " + current + " extra " + extra, products.getFirst(), current);
        }
        filledUntil = startOf(current + 1);
    }

    private boolean anyOpen(Instant now) {
        return sales.notEnded(now).stream()
                .filter(sale -> sale.demoKey() != null)
                .map(sale -> loader.require(sale.id()))
                .anyMatch(sale -> sale.state() == LiveSale.State.OPEN);
    }

    private void offer(String demoKey, Catalog.Product product, long slot) {
        if (!sales.hasDemo(demoKey)) {
            var sale = NewSale.withDefaults(
                    product.id(),
                    Math.ceilDiv(product.priceCents(), 2),
                    100,
                    startOf(slot),
                    startOf(slot + 1),
                    startOf(slot - SLOTS));
            admin.create(sale.toSale(product, demoKey));
        }
    }

    private static Instant startOf(long slot) {
        return Instant.EPOCH.plus(SLOT.multipliedBy(slot));
    }
}
