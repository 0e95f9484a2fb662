package dev.stampede.seckill.ticket;

import dev.stampede.chassis.Page;
import dev.stampede.common.api.Json;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.report.OrderReport;
import dev.stampede.seckill.stock.SaleScript;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Calls {@code ticket/list.lua} and {@code ticket/report.lua}. */
@Component
public class Tickets {

    private record Query(List<String> buyerIds, @Nullable String cursor, int count) {}

    private record PageJson(List<Ticket> items, @Nullable String next) {}

    private final SaleScript list;
    private final SaleScript report;

    public Tickets(Masters redis) {
        list = new SaleScript(redis, "ticket/list.lua");
        report = new SaleScript(redis, "ticket/report.lua");
    }

    /** A page of each buyer's tickets, newest first. Empty if the sale is not loaded. */
    public Optional<List<Page<Ticket>>> of(long saleId, List<Long> buyerIds, @Nullable String cursor, int count) {
        return list.run(saleId, new Query(buyerIds.stream().map(String::valueOf).toList(), cursor, count))
                .map(json -> Json.readList(json, PageJson.class).stream()
                        .map(page -> new Page<>(page.items(), page.next()))
                        .toList());
    }

    /** True once the report is on Redis's disk; false if the sale must be rebuilt first. */
    public boolean apply(OrderReport orderReport) {
        return report.run(orderReport.saleId(), orderReport).isPresent();
    }
}
