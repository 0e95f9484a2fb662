package dev.stampede.order.shipping;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.orders.Address;
import dev.stampede.order.orders.AddressRevision;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderEvent;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.Shipment;
import dev.stampede.order.orders.ShippingHold;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Changes an order's address or shipment. Each method locks the order's row, so an address never changes after its parcel has been recorded as sent. */
@Component
class ShippingTransactions {

    private final OrderMapper orders;
    private final ApplicationEventPublisher events;

    ShippingTransactions(OrderMapper orders, ApplicationEventPublisher events) {
        this.orders = orders;
        this.events = events;
    }

    @Transactional
    Order setAddress(String orderId, Address address) {
        Order order = orders.lock(orderId);
        if (order.shipment() != null) {
            throw ErrorCode.ALREADY_SHIPPED.exception();
        }
        if (order.status() != OrderStatus.UNPAID && order.status() != OrderStatus.PAID) {
            throw ErrorCode.NOTHING_TO_SEND.exception(order.status());
        }
        if (!address.equals(order.readAddress())) {
            orders.setAddress(orderId, AddressRevision.nextJson(order, address));
            events.publishEvent(new OrderEvent(OrderEvent.ADDRESS_CHANGED, orderId));
        }
        return orders.lock(orderId);
    }

    /** A repeat changes nothing. A correction keeps the time of the first shipment. */
    @Transactional
    Order ship(String orderId, NewShipment request) {
        Order order = orders.lock(orderId);
        Shipment earlier = order.readShipment();
        if (earlier != null && request.repeats(earlier)) {
            return order;
        }
        if (order.status() != OrderStatus.PAID) {
            throw ErrorCode.NOT_SHIPPABLE.exception(order.status());
        }
        if (earlier == null) {
            checkHold(order, request);
            checkAddress(AddressRevision.of(order), request.addressRevision());
        } else if (!request.replaces(earlier)) {
            throw ErrorCode.OTHER_SHIPMENT.exception();
        }
        Instant shippedAt = earlier == null ? Instant.now().truncatedTo(ChronoUnit.MILLIS) : earlier.shippedAt();
        var shipment =
                new Shipment(request.carrier().strip(), request.trackingNumber().strip(), shippedAt);
        orders.setShipment(orderId, Json.write(shipment));
        return orders.lock(orderId);
    }

    private void checkHold(Order order, NewShipment request) {
        ShippingHold hold = orders.holdsOf(List.of(order)).get(order.id());
        if (hold == null || request.wasAlreadySent()) {
            return;
        }
        ErrorCode code = switch (hold) {
            case RESTORE -> ErrorCode.SHIPPING_ON_HOLD;
            case PAYMENT_CHECK -> ErrorCode.PAYMENT_NOT_CONFIRMED;
        };
        throw code.exception();
    }

    /** A request need not say which address is on its label, as long as the paid order has had only one. */
    private static void checkAddress(AddressRevision current, @Nullable Integer onLabel) {
        if (onLabel == null && current.replacedAfterPayment()) {
            throw ErrorCode.ADDRESS_REVISION_NEEDED.exception();
        }
        if (onLabel != null && onLabel != current.number()) {
            throw ErrorCode.ADDRESS_CHANGED.exception();
        }
    }
}
