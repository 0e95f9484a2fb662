package dev.stampede.catalog.outbox;

import com.google.common.collect.Lists;
import dev.stampede.catalog.name.FullName;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.catalog.ProductRename;
import dev.stampede.contracts.catalog.SaleProductsApi;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.contracts.inventory.InventoryApi;
import dev.stampede.contracts.inventory.StockChange;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClientException;

/**
 * A transactional outbox. A change is added in the transaction that makes it, and delivered right after the commit. A job
 * delivers what is left behind. Both services ignore repeats, so neither takes a lock.
 */
@Component
public class ProductOutbox {

    private static final String ORDER = "order";
    private static final String SECKILL = "seckill";

    private static final String SELECT = "SELECT number, product_id, stock, was FROM product_changes";
    private static final RowMapper<StockChange> CHANGE =
            (row, _) -> new StockChange(row.getLong(1), row.getLong(2), row.getLong(3), row.getObject(4, Long.class));

    private final OutageLog outages = new OutageLog(ProductOutbox.class);
    private final JdbcClient jdbc;
    private final InventoryApi order;
    private final SaleProductsApi seckill;

    ProductOutbox(JdbcClient jdbc, ServiceClients clients) {
        this.jdbc = jdbc;
        this.order = clients.create(InventoryApi.class);
        this.seckill = clients.create(SaleProductsApi.class);
    }

    /** Call it while the product's row is locked, so that its changes are committed in the order of their numbers. */
    public void addStock(long productId, long stock, long was) {
        jdbc.sql("INSERT INTO product_changes (service, product_id, stock, was) VALUES (?, ?, ?, ?)")
                .params(ORDER, productId, stock, was)
                .update();
    }

    public void addRename(long productId) {
        jdbc.sql("INSERT INTO product_changes (service, product_id) VALUES (?, ?)")
                .params(SECKILL, productId)
                .update();
    }

    /** A failure is no concern of the caller's. A service that is down does not hold up the other. */
    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    public void tryDelivering() {
        try {
            jdbc.sql("SELECT DISTINCT service FROM product_changes")
                    .query((row, _) -> row.getString(1))
                    .list()
                    .forEach(this::tryDeliveringTo);
        } catch (DataAccessException e) {
            outages.warn("Cannot read the outbox", e);
        }
    }

    private void tryDeliveringTo(String service) {
        try {
            for (var numbers = sendOldest(service); !numbers.isEmpty(); numbers = sendOldest(service)) {
                jdbc.sql("DELETE FROM product_changes WHERE number IN (:numbers)")
                        .param("numbers", numbers)
                        .update();
            }
        } catch (ProblemException | RestClientException e) {
            outages.warn("Changes for " + service + " stay in the outbox for now", e);
        }
    }

    /** Sends order the changes of these products now, or throws a 503. They stay in the outbox, so this locks nothing. */
    void sendStockOf(List<Long> productIds) {
        List<StockChange> changes = jdbc.sql(
                        SELECT + " WHERE service = :service AND product_id IN (:ids) ORDER BY number")
                .param("service", ORDER)
                .param("ids", productIds)
                .query(CHANGE)
                .list();
        Lists.partition(changes, StockChange.MAX_BATCH_SIZE).forEach(order::change);
    }

    /** Returns the numbers of the changes that it has sent. */
    private List<Long> sendOldest(String service) {
        if (service.equals(ORDER)) {
            List<StockChange> changes = jdbc.sql(SELECT + " WHERE service = ? ORDER BY number LIMIT ?")
                    .params(ORDER, StockChange.MAX_BATCH_SIZE)
                    .query(CHANGE)
                    .list();
            if (!changes.isEmpty()) {
                order.change(changes);
            }
            return changes.stream().map(StockChange::number).toList();
        }
        List<ProductRename> renames = jdbc.sql(
                        "SELECT number, product_id, name, option_name FROM product_changes JOIN products ON id = product_id WHERE service = ? ORDER BY number LIMIT ?")
                .params(SECKILL, StockChange.MAX_BATCH_SIZE)
                .query((row, _) -> new ProductRename(
                        row.getLong(1), row.getLong(2), FullName.of(row.getString(3), row.getString(4))))
                .list();
        if (!renames.isEmpty()) {
            seckill.rename(renames);
        }
        return renames.stream().map(ProductRename::number).toList();
    }
}
