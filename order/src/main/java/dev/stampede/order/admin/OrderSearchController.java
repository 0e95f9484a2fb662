package dev.stampede.order.admin;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.contracts.auth.AccountName;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.orders.OrderView;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.orders.ShippingHold;
import dev.stampede.order.payment.Payment;
import dev.stampede.order.payment.PaymentMapper;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Finds orders for the admin, with their buyers' names and the state of their payments. */
@RestController
class OrderSearchController {

    private final OutageLog outages = new OutageLog(OrderSearchController.class);
    private final Orders orders;
    private final PaymentMapper payments;
    private final OrderMapper rows;
    private final Buyers buyers;

    OrderSearchController(Orders orders, PaymentMapper payments, OrderMapper rows, Buyers buyers) {
        this.orders = orders;
        this.payments = payments;
        this.rows = rows;
        this.buyers = buyers;
    }

    @Operation(tags = "Admin", summary = "Everybody's orders, newest first")
    @GetMapping("/api/admin/orders")
    Page<OrderView> listAllOrders(@ParameterObject OrderQuery query, @Valid @ParameterObject Paging paging) {
        Page<Order> page = orders.page(query.toFilter(buyers), paging);
        return new Page<>(viewsOf(page.items()), page.next());
    }

    @Operation(tags = "Admin", summary = "How many orders the list has, and the sum of their totals")
    @GetMapping("/api/admin/orders/summary")
    OrderMapper.OrderSum sumOrders(@ParameterObject OrderQuery query) {
        return rows.sum(query.toFilter(buyers).toQuery());
    }

    @Operation(tags = "Admin", summary = "Anybody's order")
    @GetMapping("/api/admin/orders/{id}")
    OrderView showAnyOrder(@PathVariable String id) {
        return viewsOf(List.of(orders.require(id))).getFirst();
    }

    private List<OrderView> viewsOf(List<Order> found) {
        Map<Long, AccountName> accounts = buyersIfKnown(found);
        Map<String, ShippingHold> holdsById = rows.holdsOf(found);
        List<String> started =
                found.stream().filter(Order::paymentStarted).map(Order::id).toList();
        var paymentsById = new HashMap<String, Payment>();
        if (!started.isEmpty()) {
            payments.selectByIds(started).forEach(payment -> paymentsById.put(payment.orderId(), payment));
        }
        return found.stream()
                .map(order -> {
                    Payment payment = paymentsById.get(order.id());
                    return OrderView.forAdmin(
                            order,
                            payment != null && payment.cancelAsked(),
                            holdsById.get(order.id()),
                            accounts.get(order.buyerId()),
                            payment == null ? null : payment.problem(),
                            payment != null && payment.refundClosed());
                })
                .toList();
    }

    private Map<Long, AccountName> buyersIfKnown(List<Order> found) {
        try {
            return buyers.of(found);
        } catch (ProblemException e) {
            outages.warn("Listing orders without their buyers' names", e);
            return Map.of();
        }
    }
}
