package dev.stampede.order.shipping;

import dev.stampede.order.orders.Shipment;
import java.util.List;

/** An event that is published inside the transaction that records or corrects shipments. */
public record ParcelsRecorded(List<OrderShipment> parcels) {

    public record OrderShipment(String orderId, long buyerId, Shipment shipment) {}
}
