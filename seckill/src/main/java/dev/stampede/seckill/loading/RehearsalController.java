package dev.stampede.seckill.loading;

import dev.stampede.common.purchase.Rehearsal;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.Seed;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Puts a rehearsal's sales into Redis. They have no row and no slot, so nothing lists them. */
@RestController
class RehearsalController {
    private static final int PLENTY = 1_000_000;

    private final Map<Long, Instant> endBySale = new ConcurrentHashMap<>();
    private final Rebuild.Scripts rebuilds;
    private final LiveSales live;

    RehearsalController(Rebuild.Scripts rebuilds, LiveSales live) {
        this.rebuilds = rebuilds;
        this.live = live;
    }

    @PostMapping(Rehearsal.PATH)
    Rehearsal open() {
        return new Rehearsal(open(PLENTY), open(1));
    }

    @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    void discardEnded() {
        discardEndingBefore(Instant.now());
    }

    /** Before the connections to Redis are closed. */
    @EventListener(ContextClosedEvent.class)
    void discardAll() {
        discardEndingBefore(Instant.MAX);
    }

    private long open(int stock) {
        long id = Rehearsal.FIRST_ID + ThreadLocalRandom.current().nextLong(1L << 50);
        Instant end = live.now().plus(Rehearsal.LIFE);
        endBySale.put(id, Instant.now().plus(Rehearsal.LIFE));
        var sale = new Sale(
                id,
                1,
                "Rehearsal",
                1,
                stock,
                PLENTY,
                300,
                StockMode.COUNTER,
                Instant.EPOCH,
                end,
                null,
                null,
                Seed.random().text());
        rebuilds.begin(id, 0).ifPresent(load -> load.finish(sale, Duration.ZERO));
        return id;
    }

    private void discardEndingBefore(Instant time) {
        endBySale.forEach((saleId, end) -> {
            if (end.isBefore(time)) {
                live.discard(saleId);
                endBySale.remove(saleId);
            }
        });
    }
}
