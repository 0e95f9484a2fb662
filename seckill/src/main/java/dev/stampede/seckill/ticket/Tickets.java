package dev.stampede.seckill.ticket;

import dev.stampede.common.api.Json;
import dev.stampede.common.handover.Outcomes;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.seckill.stock.SaleScript;
import java.util.List;
import java.util.Optional;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** Calls {@code tickets.lua} and {@code outcomes.lua}. */
@Component
public class Tickets {

    private record Query(String buyerId, String before, int count) {}

    private final SaleScript read;
    private final SaleScript outcomes;

    public Tickets(StringRedisTemplate redis) {
        read = new SaleScript(redis, "tickets");
        outcomes = new SaleScript(redis, "outcomes");
    }

    /** A buyer's tickets with ids below {@code before}, newest first. Empty if the sale is not loaded. */
    public Optional<List<Ticket>> of(long saleId, long buyerId, String before, int count) {
        return read.run(saleId, new Query(Long.toString(buyerId), before, count))
                .map(json -> Json.readList(json, Ticket.class));
    }

    /** True once the outcomes are on Redis's disk; false if the sale must be rebuilt first. */
    public boolean apply(Outcomes report) {
        return outcomes.run(report.saleId(), report).isPresent();
    }
}
