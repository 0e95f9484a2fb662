package dev.stampede.order.orders;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order's JSON.
 *
 * @param buyerName for the admin alone; left out while auth is down
 * @param paymentProblem for the admin alone: why its payment or refund is not getting on
 * @param refundClosed for the admin alone: true if the provider has closed its refund, which can then be made again
 */
@Schema(name = "Order")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record OrderView(
        String id,
        String buyerId,
        OrderStatus status,
        List<OrderItem> items,
        long totalCents,
        @Nullable String saleId,
        @Nullable List<Integer> serials,
        Instant createdAt,
        Instant payBy,
        @Nullable Instant paidAt,
        @Nullable Address address,
        @Nullable Shipment shipment,
        @Nullable String buyerName,
        @Nullable String paymentProblem,
        @Nullable Boolean refundClosed) {

    public static OrderView of(Order order) {
        return forAdmin(order, null, null, false);
    }

    public static OrderView forAdmin(
            Order order, @Nullable String buyerName, @Nullable String paymentProblem, boolean refundClosed) {
        return new OrderView(
                order.id(),
                Long.toString(order.buyerId()),
                order.status(),
                order.lines(),
                order.totalCents(),
                order.saleId() == null ? null : order.saleId().toString(),
                order.serialNumbers(),
                order.createdAt(),
                order.payBy(),
                order.paidAt(),
                order.readAddress(),
                order.readShipment(),
                buyerName,
                paymentProblem,
                refundClosed ? true : null);
    }
}
