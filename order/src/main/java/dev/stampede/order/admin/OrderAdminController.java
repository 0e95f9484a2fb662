package dev.stampede.order.admin;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Problem;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.OrderView;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.payment.Payment;
import dev.stampede.order.payment.PaymentMapper;
import dev.stampede.order.payment.PaymentStatusCheck;
import dev.stampede.order.payment.PaymentTransactions;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.Valid;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderAdminController {

    private final Orders orders;
    private final PaymentTransactions transactions;
    private final PaymentStatusCheck statusCheck;
    private final PaymentMapper payments;

    OrderAdminController(
            Orders orders, PaymentTransactions transactions, PaymentStatusCheck statusCheck, PaymentMapper payments) {
        this.orders = orders;
        this.transactions = transactions;
        this.statusCheck = statusCheck;
        this.payments = payments;
    }

    @Operation(
            tags = "Admin",
            summary = "Everybody's orders, newest first",
            description = "stuck=true lists only those with a paymentProblem.")
    @GetMapping("/api/admin/orders")
    Page<OrderView> listAllOrders(
            @RequestParam(required = false) @Schema(type = "string") @Nullable Long saleId,
            @RequestParam(required = false) @Nullable OrderStatus status,
            @RequestParam(defaultValue = "false") boolean stuck,
            @Valid @ParameterObject Paging paging) {
        Page<Order> page = orders.page(new OrderMapper.Filter(null, saleId, status, stuck), paging);
        var started = page.items().stream()
                .filter(Order::paymentStarted)
                .map(Order::id)
                .toList();
        var paymentsById = new HashMap<String, Payment>();
        if (!started.isEmpty()) {
            payments.selectByIds(started).forEach(payment -> paymentsById.put(payment.orderId(), payment));
        }
        return page.map(order -> {
            Payment payment = paymentsById.get(order.id());
            return payment == null
                    ? OrderView.of(order)
                    : OrderView.forAdmin(order, payment.problem(), payment.refundClosed());
        });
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
