package dev.stampede.contracts.purchase;

import dev.stampede.contracts.error.ErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The gateway's request for the latest tickets of buyers who have an event stream open. */
public record TicketQuery(long saleId, List<Long> buyerIds) {

    /** Keeps the script that reads them short. */
    public static final int MAX_BUYERS = 50;
    /** Seckill's scripts publish "sale buyer buyer…" here when tickets change. Redis may lose a message. */
    public static final String CHANGES_CHANNEL = "tickets-changed";

    /** No tickets and a {@code refusal} if the sale is unknown or being loaded. */
    public record Answer(List<Ticket> tickets, @Nullable ErrorCode refusal) {}
}
