package dev.stampede.order.shipping;

import dev.stampede.common.api.VisibleText;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.orders.AddressRevision;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.Shipment;
import dev.stampede.order.orders.ShippingHold;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** The request to record a parcel. */
record NewShipment(
        @NotNull @VisibleText @Size(max = 100) String carrier,
        @NotNull @VisibleText @Size(max = 100) String trackingNumber,

        @Schema(
                description =
                        "That of the address on the label. Required if an address was replaced after the payment.")
        @PositiveOrZero
        @Nullable
        Integer addressRevision,

        @Valid @Nullable CorrectedShipment corrects,

        @Schema(description = "true: the parcel left before a restore, so record it despite the order's shippingHold.")
        @Nullable
        Boolean alreadySent) {

    /** The shipment that a correction replaces. Naming it keeps one correction from overwriting another. */
    record CorrectedShipment(
            @NotNull @Size(max = 100) String carrier,
            @NotNull @Size(max = 100) String trackingNumber) {}

    boolean wasAlreadySent() {
        return Boolean.TRUE.equals(alreadySent);
    }

    /** False if the order has this very shipment already. It throws a 409 if the order cannot get it. */
    boolean isNewTo(Order order, @Nullable ShippingHold hold) {
        Shipment earlier = order.readShipment();
        if (earlier != null && names(earlier, carrier, trackingNumber)) {
            return false;
        }
        if (order.status() != OrderStatus.PAID) {
            throw ErrorCode.NOT_SHIPPABLE.exception(order.status());
        }
        if (earlier == null) {
            checkHold(hold);
            checkAddress(AddressRevision.of(order));
        } else if (corrects == null || !names(earlier, corrects.carrier(), corrects.trackingNumber())) {
            throw ErrorCode.OTHER_SHIPMENT.exception();
        }
        return true;
    }

    Shipment toShipment(Order order) {
        Shipment earlier = order.readShipment();
        Instant shippedAt = earlier == null ? Instant.now().truncatedTo(ChronoUnit.MILLIS) : earlier.shippedAt();
        return new Shipment(carrier.strip(), trackingNumber.strip(), shippedAt);
    }

    private void checkHold(@Nullable ShippingHold hold) {
        if (hold == null || wasAlreadySent()) {
            return;
        }
        ErrorCode code = switch (hold) {
            case RESTORE -> ErrorCode.SHIPPING_ON_HOLD;
            case PAYMENT_CHECK -> ErrorCode.PAYMENT_NOT_CONFIRMED;
        };
        throw code.exception();
    }

    /** A request need not say which address is on its label, as long as the paid order has had only one. */
    private void checkAddress(AddressRevision current) {
        if (addressRevision == null && current.replacedAfterPayment()) {
            throw ErrorCode.ADDRESS_REVISION_NEEDED.exception();
        }
        if (addressRevision != null && addressRevision != current.number()) {
            throw ErrorCode.ADDRESS_CHANGED.exception();
        }
    }

    private static boolean names(Shipment shipment, String carrier, String trackingNumber) {
        return shipment.carrier().equals(carrier.strip())
                && shipment.trackingNumber().equals(trackingNumber.strip());
    }
}
