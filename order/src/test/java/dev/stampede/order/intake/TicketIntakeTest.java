package dev.stampede.order.intake;

import static dev.stampede.order.OrderService.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketStatus;
import dev.stampede.contracts.report.OrderReport;
import dev.stampede.contracts.report.Outcome;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.SaleTerms;
import dev.stampede.contracts.stream.TicketStreams;
import dev.stampede.contracts.warmup.WarmUp;
import dev.stampede.order.OrderService;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestRedis;
import io.lettuce.core.Range;
import io.lettuce.core.api.sync.RedisCommands;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Stream entries go in, and rows and reports come out. The entries are written here, so they can be wrong on purpose. */
class TicketIntakeTest {
    private final OrderService service = OrderService.SHARED;
    private final RedisCommands<String, String> redis = TestRedis.SHARED.commands();
    private final long alice = service.newId();
    private final long bob = service.newId();
    private long saleId = service.newId();
    private List<Long> siblingIds = List.of();
    private int total = 3;
    private long epoch = 1;
    private String price = "990";

    @AfterEach
    void recover() {
        service.seckill.recover();
    }

    @Test
    void aBatchBecomesOrdersAndOneReportThatNamesNoTicket() {
        Ticket alices = ticket(alice, 2);
        Ticket bobs = ticket(bob, 1);

        String batch = deliver(alices, bobs);

        assertThat(orders()).containsExactlyInAnyOrder(alices.id(), bobs.id());
        var order = service.asBuyer(alice).get("/api/orders/" + alices.id()).expect(200);
        assertThat(order.number("totalCents")).isEqualTo(1980);
        assertThat(order.body().at("/items/0/name").asString()).isEqualTo("茶 \"tea\" :name");
        assertThat(order.body().at("/items/0/productId").stringValue()).isEqualTo("7");
        assertThat(reportOf(batch))
                .isEqualTo(new OrderReport(saleId, 0, List.of(batch), List.of(), List.of("" + alice, "" + bob)));
    }

    @Test
    void anEntryStaysInRedisUntilItsOrdersAreCommitted() throws SQLException {
        reportOf(deliver(ticket(alice, 1)));
        String batch;

        try (var _ = TestMySql.SHARED.lock("order", "SELECT * FROM sale_ledger WHERE sale_id = " + saleId)) {
            batch = publish(ticket(bob, 1));
            soon().until(() -> TestMySql.SHARED.isRunning("order", "INSERT INTO sale_ledger%"));

            assertThat(redis.xrange(TicketStreams.key(Partitions.of(saleId)), Range.create(batch, batch)))
                    .hasSize(1);
        }

        reportOf(batch);
        assertThat(orders()).hasSize(2);
    }

    @Test
    void aTicketThatComesAgainIsStoredOnceEvenAfterItsCancellation() {
        Ticket kept = ticket(alice, 1);
        Ticket cancelled = ticket(bob, 2);
        deliver(kept, kept, cancelled);
        service.asBuyer(bob).post("/api/orders/" + cancelled.id() + "/cancel").expect(200);

        String again = deliver(cancelled, kept);

        assertThat(held()).isEqualTo(1);
        assertThat(reportOf(again).endedTickets()).isEmpty();
        assertThat(reports().flatMap(report -> report.endedTickets().stream()))
                .containsOnly(OrderReport.EndedTicket.of(cancelled, Outcome.RELEASED));
    }

    @Test
    void aLargeSalesOverdueOrdersDoNotHoldUpAnothers() {
        long large = saleId;
        total = 1600;
        deliver(Stream.generate(() -> ticket(service.newId(), 1)).limit(total).toArray(Ticket[]::new));
        saleId = service.newId();
        deliver(ticket(alice, 1));

        service.sql(
                "UPDATE orders SET pay_by = UTC_TIMESTAMP(3) - INTERVAL IF(sale_id = ?, 2, 1) MINUTE WHERE sale_id IN (?, ?)",
                large,
                large,
                saleId);

        List<Long> salesInTurn = soon().until(
                        () -> service.seckill.bodiesAt("/internal/order-reports").stream()
                                .flatMap(body -> Json.readList(body, OrderReport.class).stream())
                                .filter(report -> !report.endedTickets().isEmpty())
                                .map(OrderReport::saleId)
                                .filter(id -> id == large || id == saleId)
                                .toList(),
                        sales -> sales.size() >= 5);
        assertThat(salesInTurn.subList(0, 3)).contains(saleId);
    }

    @Test
    void ticketsPastTheLimitOrTheStockAreRejectedForGood() {
        Ticket first = ticket(alice, 2);
        Ticket overLimit = ticket(alice, 1);
        Ticket overStock = ticket(bob, 2);
        deliver(first, overLimit, overStock);
        service.asBuyer(alice).post("/api/orders/" + first.id() + "/cancel").expect(200);

        String again = deliver(overLimit, overStock);

        assertThat(orders()).containsExactly(first.id());
        assertThat(reportOf(again).endedTickets())
                .containsExactly(
                        OrderReport.EndedTicket.of(overLimit, Outcome.OVER_LIMIT),
                        OrderReport.EndedTicket.of(overStock, Outcome.OVER_STOCK));
    }

    @Test
    void aRestockTravelsWithTheTicketsAndAnOlderTotalTakesNothingBack() {
        total = 4;
        deliver(ticket(alice, 2));
        total = 1;
        deliver(ticket(bob, 2));

        assertThat(held()).isEqualTo(4);
    }

    @Test
    void behindTheFenceATicketIsStoredOnlyIfTheNewEpochReservesItAgain() {
        Ticket ticket = ticket(alice, 1);
        service.asService().post("/internal/sales/" + saleId + "/fence?epoch=5").expect(200);

        assertThat(reportOf(deliver(ticket)).epoch()).isEqualTo(5);
        assertThat(orders()).isEmpty();

        epoch = 5;
        deliver(ticket);
        assertThat(orders()).containsExactly(ticket.id());
    }

    @Test
    void aDeadLetterBlocksNothingAndIsReportedOnlyWhenItsRetryWorks() {
        price = "\"free\"";
        Ticket alices = ticket(alice, 1);
        String dead = deliver(alices);
        price = "990";
        Ticket bobs = ticket(bob, 1);
        reportOf(deliver(bobs));
        assertThat(orders()).containsExactly(bobs.id());
        assertThat(reports()).noneMatch(report -> report.storedBatches().contains(dead));

        String retry = "/api/admin/set-aside/" + Partitions.of(saleId) + "-" + dead + "/retry";
        service.asAdmin().post(retry).expect(409, "not_storable");
        service.sql("UPDATE set_aside SET fields = REPLACE(fields, 'free', '990') WHERE sale_id = ?", saleId);
        service.asAdmin().post(retry).expect(204);

        assertThat(orders()).containsExactlyInAnyOrder(alices.id(), bobs.id());
        assertThat(reportOf(dead).buyerIds()).containsExactly("" + alice);
    }

    @Test
    void aReportWaitsInTheOutboxWhileSeckillIsAway() {
        service.seckill.fail();
        String batch = deliver(ticket(alice, 1));
        assertThat(service.sql("SELECT id FROM outbox WHERE kind = 'order_report' AND lane = ?", saleId))
                .hasSize(1);

        service.seckill.recover();

        assertThat(reportOf(batch).buyerIds()).containsExactly("" + alice);
        soon().until(() -> service.sql("SELECT id FROM outbox WHERE kind = 'order_report' AND lane = ?", saleId)
                .isEmpty());
    }

    @Test
    void theWarmUpLeavesNoRowAndIsStillReported() {
        saleId += WarmUp.FIRST_ID;

        assertThat(reportOf(deliver(ticket(alice, 1))).endedTickets()).isEmpty();

        assertThat(orders()).isEmpty();
        assertThat(service.sql("SELECT held FROM sale_ledger WHERE sale_id = ?", saleId))
                .isEmpty();
    }

    @Test
    void whatABuyerHoldsInASiblingCountsTowardsTheLimit() {
        long first = saleId;
        deliver(ticket(alice, 2), ticket(bob, 1));
        saleId = service.newId();
        siblingIds = List.of(first);
        Ticket tooMany = ticket(alice, 1);
        Ticket allowed = ticket(bob, 1);

        String batch = deliver(tooMany, allowed);

        assertThat(orders()).containsExactly(allowed.id());
        assertThat(reportOf(batch).endedTickets())
                .containsExactly(OrderReport.EndedTicket.of(tooMany, Outcome.OVER_LIMIT));
    }

    @Test
    void aSaleWhoseUnitsAreBackInTheInventoryGetsNoMoreOrders() {
        deliver(ticket(1, 1));
        service.sql("UPDATE sale_ledger SET settled = TRUE WHERE sale_id = ?", saleId);
        Ticket late = ticket(2, 1);

        assertThat(reportOf(deliver(late)).endedTickets())
                .containsExactly(OrderReport.EndedTicket.of(late, Outcome.OVER_STOCK));
        assertThat(held()).isEqualTo(1);
    }

    private Ticket ticket(long buyer, int quantity) {
        String id = Ids.newTimeId();
        return new Ticket(
                id, "" + saleId, "" + buyer, quantity, TicketStatus.RESERVED, null, null, null, "key '" + id, null);
    }

    /** Returns the batch's id, once the service has taken it off the stream and the backlog. */
    private String deliver(Ticket... tickets) {
        String batch = publish(tickets);
        soon().until(() -> redis.exists(TicketStreams.backlogKey(Partitions.of(saleId))) == 0);
        return batch;
    }

    private String publish(Ticket... tickets) {
        int partition = Partitions.of(saleId);
        String terms = Json.write(new SaleTerms(saleId, 7, "茶 \"tea\" :name", 990, 2, 3600, siblingIds))
                .replace(":990", ":" + price);
        redis.incrby(TicketStreams.backlogKey(partition), tickets.length);
        return redis.xadd(
                TicketStreams.key(partition),
                Map.of(
                        "terms",
                        terms,
                        "epoch",
                        "" + epoch,
                        "total",
                        "" + total,
                        "count",
                        "" + tickets.length,
                        "tickets",
                        Json.write(tickets)));
    }

    private List<String> orders() {
        return service.sql("SELECT id FROM orders WHERE sale_id = ?", saleId);
    }

    private int held() {
        return Integer.parseInt(service.sql("SELECT held FROM sale_ledger WHERE sale_id = ?", saleId)
                .getFirst());
    }

    private Stream<OrderReport> reports() {
        return service.seckill.bodiesAt("/internal/order-reports").stream()
                .flatMap(body -> Json.readList(body, OrderReport.class).stream())
                .filter(report -> report.saleId() == saleId);
    }

    private OrderReport reportOf(String batch) {
        return soon().until(
                        () -> reports()
                                .filter(report -> report.storedBatches().contains(batch))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }
}
