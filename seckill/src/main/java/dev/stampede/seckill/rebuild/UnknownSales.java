package dev.stampede.seckill.rebuild;

import dev.stampede.common.api.Json;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.node.ObjectNode;

/**
 * Stops a sale that Redis has and MySQL does not know, as after a restore of MySQL alone. Its row is copied from Redis
 * and closed. So its id stays taken, and the admin can audit and repair it like any other.
 */
@Component
class UnknownSales {
    private static final Logger log = LoggerFactory.getLogger(UnknownSales.class);

    private final SaleMapper sales;
    private final RecoveredSaleMapper recovered;
    private final LiveSales live;
    private final Slots slots;
    private final TransactionTemplate transaction;
    private Set<Long> unknownLastTime = Set.of();

    UnknownSales(
            SaleMapper sales,
            RecoveredSaleMapper recovered,
            LiveSales live,
            Slots slots,
            TransactionTemplate transaction) {
        this.sales = sales;
        this.recovered = recovered;
        this.live = live;
        this.slots = slots;
        this.transaction = transaction;
    }

    /** It acts on a sale only at the second call in a row, because a dump that is being loaded empties the table for a moment. */
    synchronized void stop(List<Slots.Entry> unknown) {
        for (Slots.Entry entry : unknown) {
            if (unknownLastTime.contains(entry.saleId())) {
                live.find(entry.saleId()).ifPresentOrElse(this::recover, () -> slots.remove(entry));
            }
        }
        unknownLastTime = unknown.stream().map(Slots.Entry::saleId).collect(Collectors.toSet());
    }

    /** The admin has rebuilt the sale from MySQL, so it no longer shows as drift. */
    void markRepaired(long saleId) {
        recovered.remove(saleId);
    }

    private void recover(LiveSale sale) {
        // MySQL may have given the demo's key to another sale, and its siblings do not know of this one.
        ObjectNode fields = Json.read(Json.write(sale.row()), ObjectNode.class).put("total", sale.total());
        Sale row = Json.read(fields.remove(List.of("demoKey", "siblingGroup")).toString(), Sale.class);
        Instant now = live.now();
        transaction.executeWithoutResult(_ -> {
            sales.insert(row);
            sales.close(row.id(), now);
            recovered.add(row.id(), now);
        });
        live.amend(sales.require(row.id()));
        log.warn("Sale {} was in Redis but not in MySQL, and has been closed", row.id());
    }
}
