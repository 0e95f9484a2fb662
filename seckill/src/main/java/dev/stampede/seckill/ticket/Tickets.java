package dev.stampede.seckill.ticket;

import dev.stampede.common.api.Json;
import dev.stampede.common.handover.Outcomes;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.common.redis.Masters;
import dev.stampede.seckill.stock.SaleScript;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Calls {@code tickets.lua} and {@code outcomes.lua}. */
@Component
public class Tickets {

    private record Query(List<String> buyerIds, String before, int count) {}

    private final SaleScript read;
    private final SaleScript outcomes;

    public Tickets(Masters redis) {
        read = new SaleScript(redis, "tickets");
        outcomes = new SaleScript(redis, "outcomes");
    }

    /** Each buyer's tickets with ids below {@code before}, newest first. Empty if the sale is not loaded. */
    public Optional<List<List<Ticket>>> of(long saleId, List<Long> buyerIds, String before, int count) {
        return read.run(saleId, new Query(buyerIds.stream().map(String::valueOf).toList(), before, count))
                .map(json -> Json.readList(json, Ticket[].class).stream()
                        .map(List::of)
                        .toList());
    }

    /** True once the outcomes are on Redis's disk; false if the sale must be rebuilt first. */
    public boolean apply(Outcomes report) {
        return outcomes.run(report.saleId(), report).isPresent();
    }
}
