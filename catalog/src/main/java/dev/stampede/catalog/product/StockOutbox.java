package dev.stampede.catalog.product;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Lists;
import dev.stampede.chassis.outbox.Outbox;
import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.chassis.outbox.OutboxRelay;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.inventory.InventoryApi;
import dev.stampede.contracts.inventory.StockChange;
import dev.stampede.contracts.inventory.StockLevel;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Tells order of new stock. Order ignores a change that arrives after a later one of the same product. So before you add
 * a change, lock the product's row and call {@link #readLevels}, which delivers the earlier ones.
 */
@Component
public class StockOutbox extends Outbox<StockOutbox.NewStock> {

    /** A {@link StockChange} without its number, which is the id of its row. */
    record NewStock(long productId, long stock, @Nullable Long was) {}

    public static final String KIND = "stock_change";

    /** All products share one lane, so that an import goes in large batches. */
    public static final long LANE = 0;

    private final JdbcClient jdbc;
    private final InventoryApi order;

    StockOutbox(OutboxRelay relay, JdbcClient jdbc, ServiceClients clients) {
        super(relay, KIND, StockChange.MAX_BATCH_SIZE);
        this.jdbc = jdbc;
        this.order = clients.create(InventoryApi.class);
    }

    void addStock(long productId, long stock, long was) {
        add(LANE, new NewStock(productId, stock, was));
    }

    @Override
    protected void send(List<OutboxMessage> messages) {
        order.change(messages.stream().map(StockOutbox::changeOf).toList());
    }

    /**
     * The inventory by product id, with every change that the catalog has committed, or a 503. A product that never had
     * stock is left out. The changes stay in the outbox, so this locks nothing.
     */
    public Map<Long, StockLevel> readLevels(List<Long> productIds) {
        if (productIds.isEmpty()) {
            return Map.of();
        }
        List<OutboxMessage> waiting = jdbc.sql("""
                        SELECT id, lane, body FROM outbox WHERE kind = :kind
                            AND IF(JSON_VALID(body), JSON_VALUE(body, '$.productId' RETURNING SIGNED), NULL) IN (:ids)
                        ORDER BY id""")
                .param("kind", KIND)
                .param("ids", productIds)
                .query((row, _) -> new OutboxMessage(row.getLong(1), row.getLong(2), row.getString(3)))
                .list();
        Lists.partition(waiting, StockChange.MAX_BATCH_SIZE).forEach(this::send);
        return order.levels(productIds).stream().collect(toMap(StockLevel::productId, level -> level));
    }

    private static StockChange changeOf(OutboxMessage message) {
        NewStock body = message.read(NewStock.class);
        return new StockChange(message.id(), body.productId(), body.stock(), body.was());
    }
}
