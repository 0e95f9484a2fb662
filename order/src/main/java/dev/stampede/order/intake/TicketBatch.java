package dev.stampede.order.intake;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.purchase.PurchaseRequest;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.stream.SaleTerms;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One stream entry: the tickets that one run of a script has reserved.
 *
 * @param id the entry's id in the stream
 * @param total the sale's stock at the time
 * @param fromLine its buyers have waited in the line
 */
public record TicketBatch(String id, SaleTerms terms, long epoch, int total, List<Ticket> tickets, boolean fromLine) {

    private record JustTheSale(long saleId) {}

    /** Throws if the entry is malformed. */
    static TicketBatch parse(String id, Map<String, String> fields) {
        List<Ticket> tickets = Json.readList(field(fields, "tickets"), Ticket.class);
        for (Ticket ticket : tickets) {
            checkArgument(Ids.isTimeId(ticket.id()), "A ticket's id is malformed");
            checkArgument(Ids.isNumber(ticket.buyerId()), "A ticket's buyer is malformed");
            checkArgument(ticket.key() != null && IdempotencyKey.isValid(ticket.key()), "A ticket's key is malformed");
            checkArgument(
                    ticket.quantity() >= 1 && ticket.quantity() <= PurchaseRequest.MAX_QUANTITY,
                    "A ticket's quantity is out of range");
        }
        return new TicketBatch(
                id,
                Json.read(field(fields, "terms"), SaleTerms.class),
                Long.parseLong(field(fields, "epoch")),
                Integer.parseInt(field(fields, "total")),
                tickets,
                Boolean.parseBoolean(fields.get("fromLine")));
    }

    /** The sale of an entry that may be malformed, if that much can be read. */
    static @Nullable Long saleIdOf(Map<String, String> fields) {
        try {
            return Json.read(field(fields, "terms"), JustTheSale.class).saleId();
        } catch (RuntimeException unreadable) {
            return null;
        }
    }

    private static String field(Map<String, String> fields, String name) {
        return requireNonNull(fields.get(name), () -> "The entry has no " + name);
    }
}
