package dev.stampede.seckill.loading;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.purchase.Verdict;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Keeps Redis up with the sales in MySQL. Whoever changes a sale calls {@link #publish}; a job finishes what a crash
 * left undone and restores what Redis lost; and a sale that is asked for but missing goes first.
 */
@Component
public class SaleLoader {

    private static final int MAX_URGENT_REBUILDS = 8;

    private final OutageLog outages = new OutageLog(SaleLoader.class);
    private final Set<Long> urgent = ConcurrentHashMap.newKeySet();
    private final SaleMapper sales;
    private final LiveSales live;
    private final Slots slots;
    private final Rebuilder rebuilder;

    SaleLoader(SaleMapper sales, LiveSales live, Slots slots, Rebuilder rebuilder) {
        this.sales = sales;
        this.live = live;
        this.slots = slots;
        this.rebuilder = rebuilder;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void loadComingSales() {
        // Redis first: whatever it lists was in MySQL before, so a sale made meanwhile is not taken for ended.
        var listed = new HashSet<>(slots.entries());
        var coming = sales.notEnded(live.now());
        var outdated = new ArrayList<Long>();
        for (Sale sale : coming) {
            if (!listed.remove(Slots.Entry.of(sale))) {
                outdated.add(sale.id());
            }
        }
        listed.forEach(entry -> outdated.add(entry.saleId()));
        outdated.stream().distinct().map(sales::require).forEach(this::publishQuietly);
    }

    /** Brings one sale up to date in Redis. Empty if another instance is still loading it. */
    public Optional<LiveSale> publish(Sale sale) {
        Optional<LiveSale> result = live.amend(sale).or(() -> {
            rebuilder.rebuild(sale.id(), 0);
            return live.amend(sale);
        });
        // The slot is written last, so it doubles as the record that this revision has reached Redis.
        result.ifPresent(published -> {
            if (published.state() == LiveSale.State.ENDED) {
                slots.remove(Slots.Entry.of(sale));
            } else {
                slots.put(Slots.Entry.of(sale));
            }
        });
        return result;
    }

    /** A sale in Redis; else the request ends as {@link #whyMissing} says. */
    public LiveSale require(long saleId) {
        return live.find(saleId).orElseThrow(() -> whyMissing(saleId).problem().asException());
    }

    /** The answer for a sale that Redis lacks. It is never "sold out". If the sale exists, loading starts now. */
    public Verdict whyMissing(long saleId) {
        if (!urgent.contains(saleId) && sales.selectById(saleId) == null) {
            return Verdict.NOT_FOUND;
        }
        rebuildSoon(saleId, 0);
        return Verdict.LOADING;
    }

    /** Rebuilds a sale in the background, if Redis lacks it or is behind {@code ledgerEpoch}. */
    public void rebuildSoon(long saleId, long ledgerEpoch) {
        if (urgent.size() < MAX_URGENT_REBUILDS && urgent.add(saleId)) {
            Thread.startVirtualThread(() -> {
                try {
                    rebuilder.rebuild(sales.require(saleId).id(), ledgerEpoch);
                } catch (RuntimeException e) {
                    outages.warn("Could not rebuild sale " + saleId, e);
                } finally {
                    urgent.remove(saleId);
                }
            });
        }
    }

    private void publishQuietly(Sale sale) {
        try {
            var _ = publish(sale);
        } catch (RuntimeException e) {
            outages.warn("Could not load sale " + sale.id(), e);
        }
    }
}
