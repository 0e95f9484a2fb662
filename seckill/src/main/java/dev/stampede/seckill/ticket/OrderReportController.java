package dev.stampede.seckill.ticket;

import dev.stampede.contracts.report.OrderReport;
import dev.stampede.contracts.report.OrderReportApi;
import dev.stampede.seckill.rebuild.MissingSales;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.stock.LiveSales;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderReportController implements OrderReportApi {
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

    @Override
    public List<Boolean> apply(List<OrderReport> reports) {
        return reports.stream().map(this::applyOne).toList();
    }

    private boolean applyOne(OrderReport report) {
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
