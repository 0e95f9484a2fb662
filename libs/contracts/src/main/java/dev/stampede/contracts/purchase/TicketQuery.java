package dev.stampede.common.purchase;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The gateway's request for the latest tickets of buyers who watch them. Seckill answers for each, in order. */
public record TicketQuery(long saleId, List<Long> buyerIds) {

    public static final String PATH = "/internal/tickets";
    /** Keeps the script that reads them short. */
    public static final int MAX_BUYERS = 50;
    /** Seckill's scripts publish "sale buyer buyer…" here when tickets change. Redis may lose a message. */
    public static final String CHANGES_CHANNEL = "tickets-changed";

    /** No tickets and a {@code refusal} if the sale is unknown or being loaded. */
    public record Answer(List<Ticket> tickets, @Nullable Refusal refusal) {}
}
