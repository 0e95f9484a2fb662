package dev.stampede.order.shipping;

import dev.stampede.common.api.Json;
import dev.stampede.common.api.Problem;
import dev.stampede.order.orders.Address;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderEvent;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.Shipment;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Both lock the order's row, so an address never changes after its parcel has been recorded as sent. */
@Component
class ShippingTransactions {

    private final ShippingMapper orders;
    private final ApplicationEventPublisher events;

    ShippingTransactions(ShippingMapper orders, ApplicationEventPublisher events) {
        this.orders = orders;
        this.events = events;
    }

    @Transactional
    Order setAddress(String orderId, Address address) {
        Order order = orders.lock(orderId);
        if (order.shipment() != null) {
            throw Problem.of(409, "already_shipped", "The order has been shipped, so its address cannot change.")
                    .asException();
        }
        if (order.status() != OrderStatus.UNPAID && order.status() != OrderStatus.PAID) {
            throw Problem.of(
                            409,
                            "order_closed",
                            "The order is " + order.status().wireName() + ", so nothing will be sent.")
                    .asException();
        }
        if (!address.equals(order.readAddress())) {
            orders.setAddress(orderId, Json.write(address));
            events.publishEvent(new OrderEvent(OrderEvent.ADDRESS_CHANGED, orderId));
        }
        return orders.lock(orderId);
    }

    /** A second call corrects the first, and keeps its time. */
    @Transactional
    Order ship(String orderId, String carrier, String trackingNumber) {
        Order order = orders.lock(orderId);
        if (order.status() != OrderStatus.PAID) {
            throw Problem.of(
                            409,
                            "not_paid",
                            "The order is " + order.status().wireName() + ", and only a paid one is shipped.")
                    .asException();
        }
        Shipment earlier = order.readShipment();
        Instant shippedAt = earlier == null ? Instant.now().truncatedTo(ChronoUnit.MILLIS) : earlier.shippedAt();
        orders.setShipment(orderId, Json.write(new Shipment(carrier, trackingNumber, shippedAt)));
        return orders.lock(orderId);
    }
}
