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
import java.util.List;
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
        if (request.isNewTo(order, orders.holdsOf(List.of(order)).get(orderId))) {
            Shipment shipment = request.toShipment(order);
            orders.setShipment(orderId, Json.write(shipment));
            if (!request.wasAlreadySent()) {
                events.publishEvent(new ParcelsRecorded(
                        List.of(new ParcelsRecorded.OrderShipment(orderId, order.buyerId(), shipment))));
            }
        }
        return orders.lock(orderId);
    }
}
