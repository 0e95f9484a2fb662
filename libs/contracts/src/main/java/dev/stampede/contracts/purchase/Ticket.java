package dev.stampede.contracts.purchase;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an accepted purchase holds. It goes to the buyer, and through the stream to the order's row.
 *
 * @param position in the line, from 1, once the sale has started
 * @param orderId once the order is stored; it equals the ticket's id
 * @param serials the numbers of the units, in a sale whose stock mode is "tokens"
 * @param key the purchase's idempotency key, for the order's row
 * @param requestId the purchase's {@code X-Request-Id}, for the order service's log
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Ticket(
        String id,
        String saleId,
        String buyerId,
        int quantity,
        TicketStatus status,
        @Nullable Integer position,
        @Nullable String orderId,
        @Nullable List<Integer> serials,
        @Nullable String key,
        @Nullable String requestId) {

    /** The ticket as the buyer of a purchase first sees it. */
    public static Ticket reserved(Purchase purchase, @Nullable List<Integer> serials) {
        String saleId = Long.toString(purchase.saleId());
        String buyerId = Long.toString(purchase.buyerId());
        return new Ticket(
                purchase.id(),
                saleId,
                buyerId,
                purchase.quantity(),
                TicketStatus.RESERVED,
                null,
                null,
                serials,
                null,
                null);
    }

    /** Without the two fields that only the order service needs. */
    public Ticket forBuyer() {
        return new Ticket(id, saleId, buyerId, quantity, status, position, orderId, serials, null, null);
    }
}
