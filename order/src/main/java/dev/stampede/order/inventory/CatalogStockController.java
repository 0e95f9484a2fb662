package dev.stampede.order.inventory;

import static java.util.stream.Collectors.toMap;

import dev.stampede.common.api.Json;
import dev.stampede.common.catalog.ProductChange;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The catalog sets a product's stock when the product is made or imported, and reads it for an export. */
@RestController
class CatalogStockController {

    private final InventoryMapper inventory;

    CatalogStockController(InventoryMapper inventory) {
        this.inventory = inventory;
    }

    @PostMapping(ProductChange.PATH)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void setStock(@RequestBody List<ProductChange> changes) {
        inventory.applyChanges(Json.write(changes));
    }

    /** A product that never had stock is left out. */
    @PostMapping("/internal/inventory")
    Map<Long, Long> stockOf(@RequestBody List<Long> productIds) {
        return inventory.selectByIds(productIds).stream()
                .collect(toMap(ProductInventory::productId, ProductInventory::available));
    }
}
