package dev.stampede.order.inventory;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.inventory.InventoryApi;
import dev.stampede.contracts.inventory.StockChange;
import dev.stampede.contracts.inventory.StockLevel;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class CatalogStockController implements InventoryApi {

    private final InventoryMapper inventory;

    CatalogStockController(InventoryMapper inventory) {
        this.inventory = inventory;
    }

    @Override
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void change(List<StockChange> changes) {
        inventory.applyChanges(Json.write(changes));
    }

    @Override
    public List<StockLevel> levels(List<Long> productIds) {
        return inventory.levelsOf(Json.write(productIds));
    }
}
