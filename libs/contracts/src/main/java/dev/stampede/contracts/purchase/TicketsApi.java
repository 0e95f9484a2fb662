package dev.stampede.contracts.purchase;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.PostExchange;

/** The gateway reads tickets for its buyers' event streams. */
@ServedBy("seckill")
public interface TicketsApi {

    /** One answer for each buyer of the query, in its order. */
    @PostExchange("/internal/tickets")
    List<TicketQuery.Answer> latestTickets(@RequestBody TicketQuery query);
}
