package dev.stampede.order.inventory;

import dev.stampede.common.api.Ids;
import dev.stampede.contracts.inventory.Allocation;
import dev.stampede.contracts.inventory.AllocationApi;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.ledger.LedgerMapper;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Each method locks the sale's ledger and then the inventory's row, in the same order as a cancellation does. */
@RestController
class AllocationController implements AllocationApi {

    private final AllocationMapper allocations;
    private final InventoryMapper inventory;
    private final LedgerMapper ledgers;

    AllocationController(AllocationMapper allocations, InventoryMapper inventory, LedgerMapper ledgers) {
        this.allocations = allocations;
        this.inventory = inventory;
        this.ledgers = ledgers;
    }

    @Override
    @Transactional
    public long take(long saleId, long productId, int units) {
        if (lockLedger(saleId).settled()) {
            return 0; // This request was delayed past the sale's end, and nobody waits for it.
        }
        int has = allocations.find(saleId, productId).map(Allocation::units).orElse(0);
        if (units > has && !inventory.take(productId, units - has)) {
            // Units may have come back since the failed take, and 0 would mean success.
            return Math.max(1, units - has - inventory.available(productId).orElse(0L));
        }
        allocations.save(new Allocation(saleId, productId, Math.max(units, has), Ids.newTimeId()));
        return 0;
    }

    @Override
    public List<Allocation> list() {
        return allocations.all();
    }

    @Override
    @Transactional
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void lower(Allocation seen, int units) {
        var _ = lockLedger(seen.saleId());
        if (!isUnchanged(seen) || units >= seen.units()) {
            return;
        }
        inventory.add(seen.productId(), seen.units() - units);
        if (units == 0) {
            allocations.delete(seen);
        } else {
            allocations.save(new Allocation(seen.saleId(), seen.productId(), units, seen.revision()));
        }
    }

    @Override
    @Transactional
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void settle(Allocation seen) {
        Ledger ledger = lockLedger(seen.saleId());
        if (isUnchanged(seen)) {
            inventory.add(seen.productId(), Math.max(0, seen.units() - ledger.held()));
            allocations.delete(seen);
            ledgers.markSettled(seen.saleId());
        }
    }

    private Ledger lockLedger(long saleId) {
        ledgers.open(saleId, 0, 0);
        return ledgers.lock(saleId);
    }

    private boolean isUnchanged(Allocation seen) {
        return allocations.find(seen.saleId(), seen.productId()).equals(Optional.of(seen));
    }
}
