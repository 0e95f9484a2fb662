package dev.stampede.seckill.ticket;

import dev.stampede.common.handover.OrderReport;
import dev.stampede.seckill.rebuild.MissingSales;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.stock.LiveSales;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Takes the reports from the order service's outbox. */
@RestController
class OrderReportController {
    private final Tickets tickets;
    private final LiveSales live;
    private final SaleLoader loader;
    private final MissingSales missing;

    OrderReportController(Tickets tickets, LiveSales live, SaleLoader loader, MissingSales missing) {
        this.tickets = tickets;
        this.live = live;
        this.loader = loader;
        this.missing = missing;
    }

    /** Says for each report whether it is applied. The order service keeps the others, and sends them again. */
    @PostMapping(OrderReport.PATH)
    List<Boolean> applyAll(@RequestBody List<OrderReport> reports) {
        return reports.stream().map(this::apply).toList();
    }

    private boolean apply(OrderReport report) {
        if (tickets.apply(report)) {
            return true;
        }
        // An archived sale needs no report: a rebuild that begins after this moment reads the change from MySQL.
        if (live.isAbsent(report.saleId()) && missing.explain(report.saleId()).archived() != null) {
            return true;
        }
        loader.rebuildSoon(report.saleId(), report.epoch());
        return false;
    }
}
