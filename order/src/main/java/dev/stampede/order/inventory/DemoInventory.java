package dev.stampede.order.inventory;

import dev.stampede.contracts.catalog.DemoCatalog;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;

/** Gives the demo's products their first stock. */
@Component
@ConditionalOnBooleanProperty("stampede.demo")
@DependsOnDatabaseInitialization
class DemoInventory implements InitializingBean {

    private final InventoryMapper inventory;

    DemoInventory(InventoryMapper inventory) {
        this.inventory = inventory;
    }

    @Override
    public void afterPropertiesSet() {
        for (long id = 1; id <= DemoCatalog.PRODUCTS; id++) {
            inventory.insertIfAbsent(id, 500);
        }
    }
}
