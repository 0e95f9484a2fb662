package dev.stampede.order.intake;

import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.report.OrderReport;
import dev.stampede.contracts.report.Outcome;
import dev.stampede.contracts.stream.SaleTerms;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.ledger.LedgerMapper;
import dev.stampede.order.outbox.ReportOutbox;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Stores some batches of one sale in one transaction. Each ticket becomes an order or a rejection, exactly once. */
@Component
class OrderWriter {
    /** One statement for all the tickets, which travel as one JSON list. An order has its ticket's id. */
    private static final String INSERT_ORDERS = """
            INSERT INTO orders (id, buyer_id, status, items, total_cents, sale_id, quantity, request_key, serials,
                holds_stock, created_at, pay_by)
            SELECT id, buyer_id, 'UNPAID',
                JSON_ARRAY(JSON_OBJECT('productId', :productId, 'name', :name, 'quantity', quantity, 'unitPriceCents', :price)),
                :price * quantity, :saleId, quantity, request_key, serials, TRUE, :now, :payBy
            FROM JSON_TABLE(:tickets, '$[*]' COLUMNS (id CHAR(28) PATH '$.id', buyer_id BIGINT PATH '$.buyerId',
                quantity INT PATH '$.quantity', request_key VARCHAR(128) PATH '$.key', serials JSON PATH '$.serials')) tickets""";

    private final JdbcClient jdbc;
    private final LedgerMapper ledgers;
    private final RejectionMapper rejections;
    private final ReportOutbox outbox;
    private final ApplicationEventPublisher events;

    OrderWriter(
            JdbcClient jdbc,
            LedgerMapper ledgers,
            RejectionMapper rejections,
            ReportOutbox outbox,
            ApplicationEventPublisher events) {
        this.jdbc = jdbc;
        this.ledgers = ledgers;
        this.rejections = rejections;
        this.outbox = outbox;
        this.events = events;
    }

    /** Returns the report that seckill should get after the commit. */
    @Transactional
    OutboxMessage write(List<TicketBatch> batches) {
        SaleTerms terms = batches.getLast().terms();
        long saleId = terms.saleId();
        List<Ticket> tickets =
                batches.stream().flatMap(batch -> batch.tickets().stream()).toList();
        List<String> buyerIds = tickets.stream().map(Ticket::buyerId).distinct().toList();

        // Siblings share one limit, so their transactions take turns at the ledger of the first.
        terms.siblingIds().stream().filter(id -> id < saleId).findFirst().ifPresent(first -> ledgers.open(first, 0, 0));

        // The ledger is the sale's one row of stock in MySQL. Its lock lets one transaction at a time change the sale.
        ledgers.open(saleId, batches.stream().mapToInt(TicketBatch::total).max().orElseThrow(), terms.limitPerBuyer());
        Ledger ledger = ledgers.lock(saleId);

        // The stream delivers at least once, so some tickets may have an outcome already.
        Map<String, Outcome> outcomes = rejections.earlierOutcomes(tickets);

        // MySQL has the last word: it checks the stock and the limit again, in case Redis is wrong.
        String buyers = Json.write(buyerIds);
        var check = new StockCheck(ledger, ledgers.holdings(saleId, buyers));
        terms.siblingIds().forEach(sibling -> check.countElsewhere(ledgers.holdings(sibling, buyers)));
        var decidedNow = new EnumMap<Outcome, List<Ticket>>(Outcome.class);
        for (TicketBatch batch : batches) {
            for (Ticket ticket : batch.tickets()) {
                if (!outcomes.containsKey(ticket.id())) {
                    Outcome outcome = check.take(ticket, batch.epoch());
                    outcomes.put(ticket.id(), outcome);
                    decidedNow.computeIfAbsent(outcome, _ -> new ArrayList<>()).add(ticket);
                }
            }
        }
        decidedNow.forEach((outcome, some) -> {
            if (outcome == Outcome.ORDERED) {
                insertOrders(terms, some);
                ledgers.saveHoldings(saleId, Json.write(check.holdings()));
                ledgers.addHeld(saleId, check.unitsTaken());
            } else {
                some.forEach(ticket -> rejections.add(ticket, saleId, outcome));
            }
        });
        events.publishEvent(new TicketsStored(saleId, decidedNow, batches));

        // Transactional outbox: the report commits with the orders, so no crash can lose it.
        List<String> batchIds = batches.stream().map(TicketBatch::id).toList();
        return outbox.add(
                saleId,
                new OrderReport(
                        saleId, ledger.epoch(), batchIds, OrderReport.rejectedAmong(tickets, outcomes), buyerIds));
    }

    private void insertOrders(SaleTerms terms, List<Ticket> tickets) {
        // The time to pay starts now and not at the purchase, because a buyer cannot pay before the order exists.
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        jdbc.sql(INSERT_ORDERS)
                .param("tickets", Json.write(tickets))
                .param("saleId", terms.saleId())
                .param("productId", Long.toString(terms.productId()))
                .param("name", terms.name())
                .param("price", terms.priceCents())
                .param("now", now)
                .param("payBy", now.plusSeconds(terms.payWithinSeconds()))
                .update();
    }
}
