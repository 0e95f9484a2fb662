package dev.stampede.order.admin;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.OrderView;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.payment.CancellationService;
import dev.stampede.order.payment.PaymentMapper;
import dev.stampede.order.payment.PaymentStatusCheck;
import dev.stampede.order.payment.PaymentTransactions;
import dev.stampede.order.payment.TradeRecords;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderAdminController {

    record RefundRequest(
            @Schema(description = "Whether the units go back on sale. Left out: true before shipping, and false after.")
            @Nullable
            Boolean restock,

            @Schema(description = "The number of a refund that a person has made in the merchant platform.")
            @Pattern(regexp = "[\\w|*@-]{1,64}", message = "NOT_A_REFUND_NUMBER")
            @Nullable
            String refundNumber) {}

    private final Orders orders;
    private final PaymentMapper payments;
    private final TradeRecords tradeRecords;
    private final PaymentTransactions transactions;
    private final PaymentStatusCheck statusCheck;
    private final CancellationService cancellations;

    OrderAdminController(
            Orders orders,
            PaymentMapper payments,
            TradeRecords tradeRecords,
            PaymentTransactions transactions,
            PaymentStatusCheck statusCheck,
            CancellationService cancellations) {
        this.orders = orders;
        this.payments = payments;
        this.tradeRecords = tradeRecords;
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
            description = "It is refunding until the provider is done. Repeating it is harmless. "
                    + "A repeat with restock: true puts units that were gone back on sale, once. "
                    + "If the provider has closed the refund, a repeat makes a new one. "
                    + "409 not_paid if there is no money to give back.")
    @PostMapping("/api/admin/orders/{id}/refund")
    OrderView refundOrder(@PathVariable String id, @Valid @RequestBody(required = false) @Nullable RefundRequest body) {
        RefundRequest request = body == null ? new RefundRequest(null, null) : body;
        Order order = requireMoney(orders.require(id));
        transactions.startRefund(order, request.restock());
        String refundNumber = request.refundNumber();
        if (refundNumber != null) {
            String tradeNumber = payments.find(order.id()).orElseThrow().tradeNumber();
            var _ = tradeRecords.recheckRefund(tradeNumber, refundNumber);
        } else if (order.status() == OrderStatus.REFUNDING) {
            transactions.repeatRefund(order);
        }
        return OrderView.of(orders.require(id));
    }

    /** Returns the order as it is once the provider has been asked, if the shop may have missed its money. */
    private Order requireMoney(Order order) {
        switch (order.status()) {
            case UNPAID -> statusCheck.checkIfMarked(order.id());
            case CANCELLED, EXPIRED -> statusCheck.checkForLatePayment(order);
            case PAID, REFUNDING, REFUNDED -> {}
        }
        Order now = orders.require(order.id());
        if (!now.status().wasPaid()) {
            throw ErrorCode.NOT_PAID.exception(now.status());
        }
        return now;
    }
}
