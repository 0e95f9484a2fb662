package dev.stampede.seckill.rebuild;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Keeps the sales in Redis up to date with MySQL. Whoever changes a sale calls {@link #publish}; a job finishes what a crash
 * left undone and restores what Redis lost; and a sale that is asked for but missing goes first.
 */
@Component
public class SaleLoader {

    private static final int MAX_URGENT_REBUILDS = 8;
    private static final Duration TIME_TO_DRAIN = Duration.ofSeconds(20);

    private record Compared(List<Slots.Entry> inRedis, long checksumInMySql) {}

    private final OutageLog outages = new OutageLog(SaleLoader.class);
    private final IdlePause idle = new IdlePause();
    private final Set<Long> urgent = ConcurrentHashMap.newKeySet();
    private final SaleMapper sales;
    private final LiveSales live;
    private final Slots slots;
    private final Rebuilder rebuilder;
    private final UnknownSales unknownSales;

    /** What Redis and MySQL had when they last agreed. While neither changes, there is nothing to compare. */
    private volatile @Nullable Compared lastAgreed;

    SaleLoader(SaleMapper sales, LiveSales live, Slots slots, Rebuilder rebuilder, UnknownSales unknownSales) {
        this.sales = sales;
        this.live = live;
        this.slots = slots;
        this.rebuilder = rebuilder;
        Meters.queue("rebuilds", urgent::size);
        this.unknownSales = unknownSales;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void loadComingSales() {
        idle.pauseIfIdle(Duration.ofSeconds(1));
        // Redis first: whatever it lists was in MySQL before, so a sale made meanwhile is not taken for ended.
        List<Slots.Entry> entries = slots.entries();
        Instant now = live.now();
        var compared = new Compared(entries, sales.checksumOfNotEnded(now));
        if (compared.equals(lastAgreed)) {
            return;
        }
        idle.markBusy();
        var listed = new HashSet<>(entries);
        var coming = sales.notEnded(now);
        var outdated = new ArrayList<Long>();
        for (Sale sale : coming) {
            if (!listed.remove(Slots.Entry.of(sale))) {
                outdated.add(sale.id());
            }
        }
        var unknown = new ArrayList<Slots.Entry>();
        for (Slots.Entry leftOver : listed) {
            Sale sale = sales.selectById(leftOver.saleId());
            if (sale == null) {
                unknown.add(leftOver);
                continue;
            }
            outdated.add(sale.id());
            // After an edit of its start, the sale would stay in its old slot as well.
            if (!sale.startsAt().equals(leftOver.startsAt())) {
                slots.remove(leftOver);
            }
        }
        unknownSales.stop(unknown);
        lastAgreed = (outdated.isEmpty() && unknown.isEmpty()) ? compared : null;
        outdated.stream().distinct().map(sales::require).forEach(this::publishQuietly);
    }

    /** Brings one sale up to date in Redis. Empty if another instance is still loading it at {@code giveUpAt}. */
    public Optional<LiveSale> publish(Sale sale, Instant giveUpAt) {
        while (true) {
            Optional<LiveSale> published = tryToPublish(sale);
            if (published.isPresent() || Instant.now().isAfter(giveUpAt)) {
                return published;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
        }
    }

    private Optional<LiveSale> tryToPublish(Sale sale) {
        // A sale sells nothing until all its siblings, ended ones too, are loaded and list it.
        Optional<LiveSale> result = amendOrRebuild(sale)
                .filter(_ -> sale.siblingIds().stream()
                        .allMatch(id -> amendOrRebuild(sales.require(id)).isPresent()));
        // The slot is written last, so it also records that this revision has reached Redis.
        result.ifPresent(published -> {
            if (published.state() == LiveSale.State.ENDED) {
                slots.remove(Slots.Entry.of(sale));
            } else {
                slots.put(Slots.Entry.of(sale));
            }
        });
        return result;
    }

    private Optional<LiveSale> amendOrRebuild(Sale sale) {
        Optional<LiveSale> amended = live.amend(sale);
        // After a restore of MySQL alone, Redis would ignore every change as an old one, even a close.
        int versionInRedis = amended.map(it -> it.row().version()).orElse(0);
        if (versionInRedis > sale.version() && sales.raiseVersionPast(sale.id(), versionInRedis)) {
            return live.amend(sales.require(sale.id()));
        }
        return amended.or(() -> {
            rebuilder.rebuild(sale, 0);
            return live.amend(sale);
        });
    }

    /** Takes a sale out of the slot that it had before its start was moved. */
    public void leaveSlot(Sale before) {
        slots.remove(Slots.Entry.of(before));
    }

    /** Pauses a sale, waits for its stream to drain, and loads it anew with its line. If the stream does not drain, the sale goes on. */
    public void repair(long saleId) {
        Sale sale = sales.require(saleId);
        Instant giveUpAt = Instant.now().plus(TIME_TO_DRAIN);
        while (!rebuilder.unload(saleId)) {
            if (Instant.now().isAfter(giveUpAt)) {
                throw ErrorCode.TICKETS_NOT_BEING_STORED.exception();
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
        }
        // A purchase may have made another instance begin the rebuild.
        var _ = publish(sale, giveUpAt);
        unknownSales.markRepaired(saleId);
    }

    /** A sale in Redis. If it is not there the request ends, as a 404 or as a 503 while even an archived sale is loaded. */
    public LiveSale require(long saleId) {
        return live.find(saleId).orElseThrow(() -> {
            if (!isLoadingNow(saleId) && sales.selectById(saleId) == null) {
                return ErrorCode.UNKNOWN_SALE.exception();
            }
            rebuildSoon(saleId, 0);
            return ErrorCode.LOADING.exception();
        });
    }

    boolean isLoadingNow(long saleId) {
        return urgent.contains(saleId);
    }

    /** Rebuilds a sale in the background, if Redis lacks it or is behind {@code ledgerEpoch}. */
    public void rebuildSoon(long saleId, long ledgerEpoch) {
        idle.markBusy(); // Redis may have lost other sales too.
        if (urgent.size() < MAX_URGENT_REBUILDS && urgent.add(saleId)) {
            Thread.startVirtualThread(() -> {
                try {
                    Sale sale = sales.require(saleId);
                    rebuilder.rebuild(sale, ledgerEpoch);
                    if (!sale.siblingIds().isEmpty()) {
                        var _ = tryToPublish(sale);
                    }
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
            var _ = tryToPublish(sale);
        } catch (RuntimeException e) {
            outages.warn("Could not load sale " + sale.id(), e);
        }
    }
}
