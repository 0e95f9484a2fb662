package dev.stampede.order.admin;

import dev.stampede.common.api.Problem;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.OrderView;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.payment.CancellationService;
import dev.stampede.order.payment.PaymentStatusCheck;
import dev.stampede.order.payment.PaymentTransactions;
import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderAdminController {

    private final Orders orders;
    private final PaymentTransactions transactions;
    private final PaymentStatusCheck statusCheck;
    private final CancellationService cancellations;

    OrderAdminController(
            Orders orders,
            PaymentTransactions transactions,
            PaymentStatusCheck statusCheck,
            CancellationService cancellations) {
        this.orders = orders;
        this.transactions = transactions;
        this.statusCheck = statusCheck;
        this.cancellations = cancellations;
    }

    @Operation(
            tags = "Admin",
            summary = "Cancel anybody's unpaid order",
            description = "As if its buyer had. 409 already_paid if the money came first.")
    @PostMapping("/api/admin/orders/{id}/cancel")
    OrderView cancelAnyOrder(@PathVariable String id) {
        return OrderView.of(cancellations.cancel(orders.require(id)));
    }

    @Operation(
            tags = "Admin",
            summary = "Refund a paid order in full",
            description =
                    "Its units go back on sale. It is refunding until the provider is done. "
                            + "Repeating it is harmless. If the provider has closed the refund, a repeat makes a new one. 409 not_paid if there is no money to give back.")
    @PostMapping("/api/admin/orders/{id}/refund")
    OrderView refundOrder(@PathVariable String id) {
        Order order = orders.require(id);
        if (order.status() == OrderStatus.CANCELLED || order.status() == OrderStatus.EXPIRED) {
            statusCheck.checkForLatePayment(order);
            order = orders.require(id);
        }
        switch (order.status()) {
            case PAID -> transactions.startRefund(order);
            case REFUNDING -> transactions.repeatRefund(order);
            case REFUNDED -> {}
            case UNPAID, CANCELLED, EXPIRED ->
                throw Problem.of(
                                409,
                                "not_paid",
                                "The order is " + order.status().wireName() + ", so there is nothing to refund.")
                        .asException();
        }
        return OrderView.of(orders.require(id));
    }
}
