package dev.stampede.catalog.outbox;

import static java.util.Objects.requireNonNull;

import dev.stampede.chassis.ServiceClients;
import dev.stampede.common.api.ProblemException;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.catalog.ProductChange;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DataAccessException;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/**
 * A transactional outbox. A change is added in the transaction that makes it, and delivered right after the commit. A job
 * delivers what is left behind. Both services ignore repeats, so neither takes a lock.
 */
@Component
public class ProductOutbox {

    private static final String ORDER = "order";
    private static final String SECKILL = "seckill";

    private final OutageLog outages = new OutageLog(ProductOutbox.class);
    private final JdbcClient jdbc;
    private final Map<String, RestClient> services;

    ProductOutbox(JdbcClient jdbc, ServiceClients clients, Timeouts timeouts) {
        this.jdbc = jdbc;
        this.services =
                Map.of(ORDER, clients.to(ORDER, timeouts.request()), SECKILL, clients.to(SECKILL, timeouts.request()));
    }

    public void addStock(long productId, long stock) {
        jdbc.sql("INSERT INTO product_changes (service, product_id, stock) VALUES (?, ?, ?)")
                .params(ORDER, productId, stock)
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
            for (var changes = oldestFor(service); !changes.isEmpty(); changes = oldestFor(service)) {
                requireNonNull(services.get(service))
                        .post()
                        .uri(ProductChange.PATH)
                        .contentType(MediaType.APPLICATION_JSON)
                        .body(changes)
                        .retrieve()
                        .toBodilessEntity();
                jdbc.sql("DELETE FROM product_changes WHERE number IN (:numbers)")
                        .param(
                                "numbers",
                                changes.stream().map(ProductChange::number).toList())
                        .update();
            }
        } catch (ProblemException | RestClientException e) {
            outages.warn("Changes for " + service + " stay in the outbox for now", e);
        }
    }

    private List<ProductChange> oldestFor(String service) {
        return jdbc.sql(
                        "SELECT number, product_id, stock FROM product_changes WHERE service = ? ORDER BY number LIMIT ?")
                .param(service)
                .param(ProductChange.MAX_BATCH_SIZE)
                .query((row, _) -> new ProductChange(row.getLong(1), row.getLong(2), row.getObject(3, Long.class)))
                .list();
    }
}
