package dev.stampede.order.shipping;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.order.orders.Address;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.orders.OrderView;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.payment.PaymentStatusCheck;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ShippingController {

    record LastAddress(@Nullable Address address) {}

    private final Orders orders;
    private final OrderMapper rows;
    private final ShippingTransactions transactions;
    private final PaymentStatusCheck statusCheck;

    ShippingController(
            Orders orders, OrderMapper rows, ShippingTransactions transactions, PaymentStatusCheck statusCheck) {
        this.orders = orders;
        this.rows = rows;
        this.transactions = transactions;
        this.statusCheck = statusCheck;
    }

    @Operation(
            tags = "Orders",
            summary = "Say where an order goes",
            description = "Before or after paying. 409 already_shipped; 409 order_closed.")
    @PutMapping("/api/orders/{id}/address")
    OrderView setAddress(
            @PathVariable String id, @Valid @RequestBody Address address, @AuthenticationPrincipal Jwt token) {
        return orders.viewOf(transactions.setAddress(orders.own(id, token).id(), address));
    }

    @Operation(tags = "Orders", summary = "The address of the caller's newest order that has one")
    @GetMapping("/api/orders/last-address")
    LastAddress showLastAddress(@AuthenticationPrincipal Jwt token) {
        return new LastAddress(rows.lastAddressOf(AccessTokens.accountId(token))
                .map(json -> Json.read(json, Address.class))
                .orElse(null));
    }

    @Operation(
            tags = "Admin",
            summary = "Record that a paid order was shipped",
            description =
                    "Its status stays paid. A repeat is harmless, and another shipment must name the one that it corrects. "
                            + "409 not_paid; 409 address_changed; 409 already_shipped; 409 shipping_on_hold.")
    @PostMapping("/api/admin/orders/{id}/shipment")
    OrderView shipOrder(@PathVariable String id, @Valid @RequestBody NewShipment shipment) {
        String orderId = orders.require(id).id();
        if (!shipment.wasAlreadySent()) {
            // After a restore, check this order's payment now, so that the admin need not wait for the poller.
            statusCheck.checkIfMarked(orderId);
        }
        return OrderView.of(transactions.ship(orderId, shipment));
    }
}
