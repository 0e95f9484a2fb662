package dev.stampede.order.inventory;

import dev.stampede.contracts.error.ErrorCode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Adds units to a product's inventory, once for each idempotency key, or corrects it. */
@Component
class RestockTransaction {

    private final InventoryMapper inventory;

    RestockTransaction(InventoryMapper inventory) {
        this.inventory = inventory;
    }

    /** Returns the units that are available afterwards. */
    @Transactional
    long restock(long productId, long adminId, String key, int quantity) {
        inventory.insertIfAbsent(productId, 0);
        // The row lock makes a concurrent repeat wait here, so it then finds the key.
        long available = inventory.lock(productId);
        Optional<Integer> earlier = inventory.restockedQuantity(productId, adminId, key);
        if (earlier.isEmpty()) {
            inventory.recordRestock(productId, adminId, key, quantity);
            inventory.add(productId, quantity);
            return available + quantity;
        }
        if (earlier.get() != quantity) {
            throw ErrorCode.KEY_REUSED.exception();
        }
        return available;
    }

    /** With {@code was}, units that were sold or returned since the admin looked are not overwritten. */
    @Transactional
    void correct(long productId, long available, @Nullable Long was) {
        inventory.insertIfAbsent(productId, 0);
        long current = inventory.lock(productId);
        if (was != null && current != was && current != available) {
            throw ErrorCode.STOCK_CHANGED.exception(current, was);
        }
        inventory.set(productId, available);
    }
}
