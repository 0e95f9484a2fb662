package dev.stampede.order.payment;

import dev.stampede.common.api.Problem;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.OrderView;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.wechat.ProviderFailure;
import io.swagger.v3.oas.annotations.Operation;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PaymentController {

    /** What a QR code should show. */
    record PaymentCode(String codeUrl) {}

    private final Orders orders;
    private final PaymentCodeService codes;
    private final CancellationService cancellations;

    PaymentController(Orders orders, PaymentCodeService codes, CancellationService cancellations) {
        this.orders = orders;
        this.codes = codes;
        this.cancellations = cancellations;
    }

    @Operation(
            tags = "Orders",
            summary = "Get the code to pay an order with",
            description = "Repeating it is harmless. 409 already_paid or order_closed when there is nothing to pay.")
    @PostMapping("/api/orders/{id}/payment")
    PaymentCode payOrder(@PathVariable String id, @AuthenticationPrincipal Jwt token) {
        Order order = orders.own(id, token);
        try {
            return codes.codeFor(order)
                    .map(PaymentCode::new)
                    .orElseThrow(() -> whyNotPayable(id).asException());
        } catch (ProviderFailure failure) {
            throw Problem.of(503, "The payment could not be started. " + failure.reason())
                    .asException();
        }
    }

    @Operation(
            tags = "Orders",
            summary = "Cancel an unpaid order",
            description = "Its units are back on sale within a second. Repeating it is harmless. "
                    + "409 already_paid if the money came first.")
    @PostMapping("/api/orders/{id}/cancel")
    OrderView cancelOrder(@PathVariable String id, @AuthenticationPrincipal Jwt token) {
        Order order;
        try {
            order = cancellations.cancel(orders.own(id, token));
        } catch (ProviderFailure failure) {
            throw Problem.of(503, "The order will be cancelled once it is known to be unpaid. " + failure.reason())
                    .asException();
        }
        if (order.status() == OrderStatus.PAID) {
            throw Problem.of(409, "already_paid", "The order is paid, so it cannot be cancelled.")
                    .asException();
        }
        return OrderView.of(order);
    }

    private Problem whyNotPayable(String id) {
        OrderStatus status = orders.require(id).status();
        return switch (status) {
            case PAID -> Problem.of(409, "already_paid", "The order is already paid.");
            case UNPAID -> Problem.of(409, "order_closed", "The order is overdue or being cancelled.");
            case CANCELLED, EXPIRED, REFUNDING, REFUNDED ->
                Problem.of(409, "order_closed", "The order is " + status.wireName() + ", so it cannot be paid.");
        };
    }
}
