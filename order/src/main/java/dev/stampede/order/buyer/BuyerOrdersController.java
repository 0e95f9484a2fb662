package dev.stampede.order.buyer;

import dev.stampede.contracts.mail.BuyerOrdersApi;
import dev.stampede.contracts.mail.OrderFacts;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.orders.Shipment;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BuyerOrdersController implements BuyerOrdersApi {

    private final Orders orders;
    private final BuyerOrdersMapper rows;

    BuyerOrdersController(Orders orders, BuyerOrdersMapper rows) {
        this.orders = orders;
        this.rows = rows;
    }

    @Override
    public @Nullable OrderFacts factsOf(String orderId) {
        return orders.find(orderId).map(BuyerOrdersController::factsOfOrder).orElse(null);
    }

    @Override
    public boolean hasOpenOrders(long buyerId) {
        return rows.hasOpen(buyerId);
    }

    /** The first statement locks the orders, so no webhook message with an address is added after the others. */
    @Override
    @Transactional
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void erasePersonalData(long buyerId) {
        rows.eraseAddresses(buyerId);
        rows.eraseIpAddresses(buyerId);
        rows.deleteAddressMessages(buyerId);
        rows.eraseAddressesInMessages(buyerId);
    }

    private static OrderFacts factsOfOrder(Order order) {
        Shipment shipment = order.readShipment();
        return new OrderFacts(
                order.lines().stream()
                        .map(item -> item.name() + " × " + item.quantity())
                        .toList(),
                order.totalCents(),
                order.isPayableAt(Instant.now()) ? order.payBy() : null,
                shipment == null ? "" : shipment.carrier() + " " + shipment.trackingNumber());
    }
}
