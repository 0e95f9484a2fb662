package dev.stampede.contracts.inventory;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.PostExchange;

/** The catalog changes a product's stock when the product is made, edited or imported, and reads it beforehand. */
@ServedBy("order")
public interface InventoryApi {

    @PostExchange("/internal/stock-changes")
    void change(@RequestBody List<StockChange> changes);

    /** A product that never had stock is left out. */
    @PostExchange("/internal/stock-levels")
    List<StockLevel> levels(@RequestBody List<Long> productIds);
}
