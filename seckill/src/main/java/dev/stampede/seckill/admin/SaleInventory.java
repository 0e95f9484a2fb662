package dev.stampede.seckill.admin;

import com.google.common.collect.Maps;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.contracts.inventory.Allocation;
import dev.stampede.contracts.inventory.AllocationApi;
import dev.stampede.contracts.inventory.InventoryApi;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Takes a sale's units from the inventory, which the order service keeps, and gives them back.
 *
 * <p>Units are taken before the sale's change is committed, so a sale never has more than it took. If that commit fails, it
 * has taken too many. A job therefore compares each allocation with its sale, and gives back what the sale does not need.
 * The same comparison handles a lower stock, another product, and the sale's end.
 */
@Component
class SaleInventory {

    private final OutageLog outages = new OutageLog(SaleInventory.class);
    private final AllocationApi allocations;
    private final InventoryApi inventory;
    private final SaleMapper sales;
    private final LiveSales live;
    private final SaleLoader loader;

    SaleInventory(ServiceClients clients, SaleMapper sales, LiveSales live, SaleLoader loader) {
        this.allocations = clients.create(AllocationApi.class);
        this.inventory = clients.create(InventoryApi.class);
        this.sales = sales;
        this.live = live;
        this.loader = loader;
    }

    boolean stockWasEverSet(long productId) {
        return !inventory.levels(List.of(productId)).isEmpty();
    }

    /** Call it in the transaction that has inserted or locked the sale's row. It ends the request as a 409 if units are missing. */
    void take(long saleId, Sale sale, int total) {
        long missing = sale.fromInventory() ? allocations.take(saleId, sale.productId(), total) : 0;
        if (missing > 0) {
            throw ErrorCode.NOT_ENOUGH_INVENTORY.exception(sale.name(), missing);
        }
    }

    /** An edit or a close calls this too, so that the units are usually back when it answers. */
    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void giveBackUnneeded() {
        try {
            List<Allocation> all = allocations.list();
            if (all.isEmpty()) {
                return;
            }
            Instant now = live.now();
            Map<Long, Sale> notEnded = Maps.uniqueIndex(sales.notEnded(now), Sale::id);
            all.stream()
                    .filter(each -> each.units() > unitsNeeded(notEnded.get(each.saleId()), each))
                    .forEach(each -> giveBack(each, now));
        } catch (DataAccessException | ProblemException e) {
            outages.warn("Unsold units wait to go back to the inventory", e);
        }
    }

    /** A change that took units before {@code seen} was read is waited for. One that takes them later changes the revision. */
    private void giveBack(Allocation seen, Instant now) {
        Sale sale = sales.findAfterChanges(seen.saleId()).orElse(null);
        int needed = unitsNeeded(sale, seen);
        if (sale != null && needed > 0 && hasEndedAndDrained(sale, now)) {
            allocations.settle(seen);
        } else if (needed < seen.units()) {
            allocations.lower(seen, needed);
        }
    }

    private static int unitsNeeded(@Nullable Sale sale, Allocation allocation) {
        return sale != null && sale.fromInventory() && sale.productId() == allocation.productId() ? sale.total() : 0;
    }

    /** Whether every ticket that the sale will ever give is in MySQL. A sale does not leave Redis before that. */
    private boolean hasEndedAndDrained(Sale sale, Instant now) {
        if (now.isBefore(sale.endsAt())) {
            return false;
        }
        Optional<LiveSale> inRedis = live.find(sale.id());
        if (inRedis.isPresent()) {
            return inRedis.get().state() == LiveSale.State.ENDED
                    && inRedis.get().queued() == 0;
        }
        boolean absent = live.isAbsent(sale.id());
        if (!absent) {
            loader.rebuildSoon(sale.id(), 0); // It is half loaded, and nobody else may ask for an ended sale.
        }
        return absent;
    }
}
