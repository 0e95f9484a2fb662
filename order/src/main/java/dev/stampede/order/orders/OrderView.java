package dev.stampede.order.orders;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.contracts.auth.AccountName;
import dev.stampede.contracts.error.ApiError;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order's JSON.
 *
 * @param cancelling true while a cancellation is asked for, and not yet confirmed by the payment provider
 * @param gone true if it is refunded or being refunded, and its units were not put back on sale
 * @param addressRevision rises with each change of the address
 * @param shippingHold for the admin alone: why it must not be shipped yet
 * @param buyerName for the admin alone; left out while auth is down
 * @param buyerBlocked for the admin alone; left out while auth is down
 * @param paymentProblem for the admin alone: why its payment or refund is not getting on
 * @param paymentError the same as a code
 * @param refundClosed for the admin alone: true if the provider has closed its refund, which can then be made again
 */
@Schema(name = "Order")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record OrderView(
        String id,
        String buyerId,
        OrderStatus status,
        @Nullable Boolean cancelling,
        @Nullable Boolean gone,
        List<OrderItem> items,
        long totalCents,
        @Nullable String saleId,
        @Nullable List<Integer> serials,
        Instant createdAt,
        Instant payBy,
        @Nullable Instant paidAt,
        @Nullable Address address,
        int addressRevision,
        @Nullable Shipment shipment,
        @Nullable ShippingHold shippingHold,
        @Nullable String buyerName,
        @Nullable Boolean buyerBlocked,
        @Nullable String paymentProblem,
        @Nullable ApiError paymentError,
        @Nullable Boolean refundClosed) {

    /** For an order that cannot be waiting for its cancellation. {@link Orders#viewOf} takes any. */
    public static OrderView of(Order order) {
        return of(order, false);
    }

    static OrderView of(Order order, boolean cancelAsked) {
        return forAdmin(order, cancelAsked, null, null, null, false);
    }

    public static OrderView forAdmin(
            Order order,
            boolean cancelAsked,
            @Nullable ShippingHold shippingHold,
            @Nullable AccountName buyer,
            @Nullable ApiError paymentError,
            boolean refundClosed) {
        boolean hasEnded = order.status() != OrderStatus.UNPAID && order.status() != OrderStatus.PAID;
        return new OrderView(
                order.id(),
                Long.toString(order.buyerId()),
                order.status(),
                (cancelAsked && order.status() == OrderStatus.UNPAID) ? true : null,
                (order.holdsStock() && hasEnded) ? true : null,
                order.lines(),
                order.totalCents(),
                order.saleId() == null ? null : order.saleId().toString(),
                order.serialNumbers(),
                order.createdAt(),
                order.payBy(),
                order.paidAt(),
                order.readAddress(),
                AddressRevision.of(order).number(),
                order.readShipment(),
                shippingHold,
                buyer == null ? null : buyer.username(),
                buyer == null ? null : buyer.blocked(),
                ApiError.detailOf(paymentError),
                paymentError,
                refundClosed ? true : null);
    }
}
