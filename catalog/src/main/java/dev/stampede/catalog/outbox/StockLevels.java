package dev.stampede.catalog.outbox;

import static java.util.stream.Collectors.toMap;

import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.inventory.InventoryApi;
import dev.stampede.contracts.inventory.StockLevel;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Reads the inventory, which the order service keeps. */
@Component
public class StockLevels {

    private final ProductOutbox outbox;
    private final InventoryApi order;

    StockLevels(ProductOutbox outbox, ServiceClients clients) {
        this.outbox = outbox;
        this.order = clients.create(InventoryApi.class);
    }

    /** By product id, and with every change that the catalog has committed. A product that never had stock is left out. */
    public Map<Long, StockLevel> of(List<Long> productIds) {
        if (productIds.isEmpty()) {
            return Map.of();
        }
        outbox.sendStockOf(productIds);
        return order.levels(productIds).stream().collect(toMap(StockLevel::productId, level -> level));
    }
}
