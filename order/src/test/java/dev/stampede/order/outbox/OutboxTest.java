package dev.stampede.order.outbox;

import static dev.stampede.order.OrderService.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.report.OrderReport;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.order.OrderService;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.GeneratedKeyHolder;

/** The rows are written here, as if their writer had died before it could deliver them. */
class OutboxTest {

    private final OrderService service = OrderService.SHARED;
    private final long badSale = service.newId();
    private final long healthySale = service.newId();
    private final List<String> written = new ArrayList<>();
    private final CompletableFuture<Boolean> shardIsBack = new CompletableFuture<>();

    @AfterEach
    void cleanUp() {
        shardIsBack.complete(true);
        service.seckill.acceptOnly(_ -> true);
        written.forEach(id -> service.sql("DELETE FROM outbox WHERE id = ?", id));
    }

    @Test
    void aRowThatCannotBeReadIsKeptAndHoldsUpNoOther() {
        String broken = add(badSale, "{\"saleId\": ");

        awaitDelivered(add(badSale, report(badSale, "good")), add(healthySale, report(healthySale, "good")));

        assertThat(isWaiting(broken)).isTrue();
        service.sql("UPDATE outbox SET body = ? WHERE id = ?", report(badSale, "repaired"), broken);
        awaitDelivered(broken);
        assertThat(service.seckill.bodiesAt("/internal/order-reports")).anyMatch(body -> body.contains("repaired"));
    }

    @Test
    void aReportThatMakesSeckillFailHoldsUpNoOtherEvenOfItsOwnSale() {
        service.seckill.acceptOnly(body -> !body.contains("poison"));
        String poison = add(badSale, report(badSale, "poison"));

        awaitDelivered(add(badSale, report(badSale, "good")), add(healthySale, report(healthySale, "good")));

        assertThat(isWaiting(poison)).isTrue();
        service.seckill.acceptOnly(_ -> true);
        awaitDelivered(poison);
    }

    @Test
    void manyFailingRowsOfOneSaleHoldUpNoOtherSale() {
        service.seckill.acceptOnly(body -> !body.contains("poison"));
        List<String> failing = IntStream.range(0, 60)
                .mapToObj(_ -> add(badSale, report(badSale, "poison")))
                .toList();

        awaitDelivered(add(healthySale, report(healthySale, "good")));

        assertThat(failing).allMatch(this::isWaiting);
        service.seckill.acceptOnly(_ -> true);
        awaitDelivered(failing.toArray(String[]::new));
    }

    @Test
    void salesOnAShardThatHangsHoldUpNoOtherSale() {
        service.seckill.acceptOnly(body -> !body.contains("hanging") || shardIsBack.join());
        // More sales than are served at once, all in one partition.
        List<String> hanging = IntStream.range(0, 12)
                .mapToLong(number -> badSale + 1_000_000L + (long) number * Partitions.USUAL)
                .mapToObj(saleId -> add(saleId, report(saleId, "hanging")))
                .toList();
        soon().until(() -> service.seckill.bodiesAt("/internal/order-reports").stream()
                        .filter(body -> body.contains("hanging"))
                        .count()
                >= 8);

        awaitDelivered(add(healthySale, report(healthySale, "good")));

        // None of their calls had to time out first.
        assertThat(hanging)
                .allMatch(id -> service.sql("SELECT attempts FROM outbox WHERE id = ?", id)
                        .equals(List.of("0")));
        shardIsBack.complete(true);
        awaitDelivered(hanging.toArray(String[]::new));
    }

    private static String report(long saleId, String batch) {
        return Json.write(new OrderReport(saleId, 0, List.of(batch), List.of(), List.of()));
    }

    private String add(long saleId, String json) {
        var key = new GeneratedKeyHolder();
        service.bean(JdbcClient.class)
                .sql("INSERT INTO outbox (kind, lane, body) VALUES ('order_report', ?, ?)")
                .params(saleId, json)
                .update(key);
        String id = String.valueOf(key.getKey());
        written.add(id);
        return id;
    }

    private boolean isWaiting(String id) {
        return !service.sql("SELECT id FROM outbox WHERE id = ?", id).isEmpty();
    }

    private void awaitDelivered(String... ids) {
        for (String id : ids) {
            soon().until(() -> !isWaiting(id));
        }
    }
}
