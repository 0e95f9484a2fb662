package dev.stampede.seckill.rebuild;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.ledger.Fence;
import dev.stampede.contracts.ledger.LedgerApi;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.upgrade.SaleConverter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Restores a sale from MySQL: its row says how many units there are, and its orders who has them. */
@Component
class Rebuilder {

    private static final Logger log = LoggerFactory.getLogger(Rebuilder.class);

    private final Rebuild.Scripts scripts;
    private final SaleMapper sales;
    private final LedgerApi ledger;
    private final RebuildLock lock;
    private final SaleConverter converter;
    private final ApplicationEventPublisher events;
    private final Duration lease;

    Rebuilder(
            Rebuild.Scripts scripts,
            SaleMapper sales,
            LedgerApi ledger,
            RebuildLock lock,
            SaleConverter converter,
            ApplicationEventPublisher events,
            PurchaseSettings settings) {
        this.scripts = scripts;
        this.sales = sales;
        this.ledger = ledger;
        this.lock = lock;
        this.converter = converter;
        this.events = events;
        this.lease = settings.lease();
    }

    /** Does nothing if the sale is loaded and has reached {@code ledgerEpoch}, or if another instance is rebuilding it. */
    void rebuild(Sale sale, long ledgerEpoch) {
        // A sale in an old format counts as not loaded, but it has tickets and a line that a rebuild would lose.
        converter.convert(sale);
        long saleId = sale.id();
        lock.runIfFree(
                saleId, () -> scripts.begin(saleId, ledgerEpoch).ifPresent(rebuild -> fenceAndFill(saleId, rebuild)));
    }

    boolean unload(long saleId) {
        return scripts.unload(saleId);
    }

    private void fenceAndFill(long saleId, Rebuild rebuild) {
        Fence fence = ledger.raiseEpoch(saleId, rebuild.epoch());
        if (!fence.raised()) {
            // The ledger is ahead: a newer rebuild has run, or Redis's clock went back.
            // So begin again, above its epoch.
            scripts.begin(saleId, fence.epoch()).ifPresent(higher -> fenceAndFill(saleId, higher));
            return;
        }
        // Once the epoch is raised no order is added, so reading page by page misses none. An order that is cancelled
        // meanwhile is reported with the new epoch, and that report waits until this rebuild has finished.
        copyTickets(saleId, rebuild);
        // Read last, so that the total covers every restock that those orders were sold from.
        // The lock waits for an edit that has unloaded the sale and has yet to commit.
        Sale sale = sales.lock(saleId);
        events.publishEvent(new SaleLoading(sale));
        if (rebuild.addSerials(sale) && rebuild.restoreLine(sale) && rebuild.finish(sale, lease)) {
            Meters.count("rebuilds", "stock", sale.stockMode().wireName(), 1);
            log.info("Rebuilt sale {} from MySQL at epoch {}", saleId, rebuild.epoch());
        }
    }

    /** The sale is shut meanwhile, so the next page is read from MySQL while this one goes into Redis. */
    private void copyTickets(long saleId, Rebuild rebuild) {
        List<Ticket> page = ledger.ticketsAfter(saleId, "");
        while (!page.isEmpty()) {
            String lastId = page.getLast().id();
            var next = CompletableFuture.supplyAsync(
                    () -> ledger.ticketsAfter(saleId, lastId), Thread::startVirtualThread);
            if (!rebuild.addTickets(page)) {
                return;
            }
            try {
                page = next.join();
            } catch (CompletionException failure) {
                Throwables.throwIfUnchecked(requireNonNull(failure.getCause()));
                throw failure;
            }
        }
    }
}
