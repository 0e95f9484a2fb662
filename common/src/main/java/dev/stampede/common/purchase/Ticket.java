package dev.stampede.common.purchase;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an accepted purchase holds. The same JSON goes to the buyer, and through the stream to the order's row.
 *
 * @param key the idempotency key of the purchase
 * @param position in the line, from 1, once the sale has started
 * @param orderId once the order is stored; it equals the ticket's id
 * @param serials the numbers of the units, in a sale whose stock mode is "tokens"
 * @param requestId the purchase's {@code X-Request-Id}, on its way to the order service's log
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Ticket(
        String id,
        String saleId,
        String buyerId,
        String key,
        int quantity,
        TicketStatus status,
        @Nullable Integer position,
        @Nullable String orderId,
        @Nullable List<Integer> serials,
        @Nullable String requestId) {}
