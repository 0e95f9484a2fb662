package dev.stampede.common.purchase;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A buyer's claim on some units of a sale.
 *
 * @param position in the line, from 1, once the sale has started
 * @param orderId once the order is stored; it equals the ticket's id
 * @param serials the numbers of the units, in a sale whose stock is tokens
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Ticket(
        String id,
        String saleId,
        int quantity,
        TicketStatus status,
        @Nullable Integer position,
        @Nullable String orderId,
        @Nullable List<Integer> serials) {}
