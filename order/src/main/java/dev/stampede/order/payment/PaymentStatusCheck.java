package dev.stampede.order.payment;

import dev.stampede.common.api.Problem;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.wechat.ProviderFailure;
import dev.stampede.order.wechat.RefundState;
import dev.stampede.order.wechat.Trade;
import dev.stampede.order.wechat.WeChatPay;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Asks the provider about one payment and acts on the answer. It holds no lock while it waits, and is safe to run at any
 * time, twice, or on several instances at once.
 */
@Component
public class PaymentStatusCheck {

    /** Extra polling time, to cover a slow prepay, a payment in the last second, and clock skew. */
    private static final Duration GRACE_PERIOD = Duration.ofMinutes(2);

    private final Orders orders;
    private final PaymentMapper payments;
    private final PaymentTransactions transactions;
    private final WeChatPay weChat;

    PaymentStatusCheck(Orders orders, PaymentMapper payments, PaymentTransactions transactions, WeChatPay weChat) {
        this.orders = orders;
        this.payments = payments;
        this.transactions = transactions;
        this.weChat = weChat;
    }

    /** Returns when to check again, or empty if the payment is settled. A failure is saved for the admin, and thrown. */
    Optional<Instant> run(String orderId) {
        Payment payment = payments.find(orderId).filter(Payment::followed).orElse(null);
        if (payment == null) {
            return Optional.empty();
        }
        Order order = orders.require(orderId);
        Instant nextCheck = PollingQueue.nextCheckAt(order);
        try {
            switch (order.status()) {
                case UNPAID -> checkUnpaid(order, payment);
                case CANCELLED, EXPIRED -> checkEnded(order);
                case REFUNDING -> checkRefund(order);
                case PAID, REFUNDED -> {}
            }
        } catch (ProviderFailure failure) {
            if (!failure.reason().equals(payment.problem())) {
                payments.saveProblem(orderId, failure.reason());
            }
            throw failure;
        }
        if (payment.problem() != null) {
            payments.saveProblem(orderId, null);
        }
        boolean refundJustStarted =
                orders.require(orderId).status() == OrderStatus.REFUNDING && order.status() != OrderStatus.REFUNDING;
        return Optional.of(refundJustStarted ? Instant.now() : nextCheck);
    }

    /** Finds a payment that was made after polling stopped, and whose callback was lost. */
    public void checkForLatePayment(Order order) {
        try {
            if (order.paymentStarted() && weChat.query(order.id()) instanceof Trade.Paid money) {
                transactions.recordPayment(order, money);
            }
        } catch (ProviderFailure failure) {
            throw Problem.of(503, failure.reason()).asException();
        }
    }

    /** The units stay held until the provider says that the order cannot be paid. */
    private void checkUnpaid(Order order, Payment payment) {
        boolean overdue = !Instant.now().isBefore(order.payBy());
        boolean ending = overdue || payment.cancelAsked();
        OrderStatus end = overdue && !payment.cancelAsked() ? OrderStatus.EXPIRED : OrderStatus.CANCELLED;
        switch (ending ? weChat.closeAndQuery(order.id()) : weChat.query(order.id())) {
            case Trade.Paid money -> transactions.recordPayment(order, money);
            case Trade.Closed _ -> transactions.endUnpaid(order, end);
            case Trade.Unknown _ when ending -> transactions.endUnpaid(order, end);
            case Trade.Open _
            when ending ->
                throw new ProviderFailure(
                        ProviderFailure.Kind.REFUSED,
                        "WeChat Pay has not closed it. The buyer may be paying just now.");
            case Trade.Unknown _, Trade.Open _ -> {}
        }
    }

    /**
     * A slow prepay can reach the provider after our close, and make a cancelled or expired order payable there. So such
     * an order is checked until the provider's own expiry time has passed.
     */
    private void checkEnded(Order order) {
        boolean lastCheck = Instant.now()
                .isAfter(order.payBy().plus(WeChatPay.SHORTEST_EXPIRY).plus(GRACE_PERIOD));
        Trade trade = weChat.query(order.id());
        if (trade instanceof Trade.Open) {
            trade = weChat.closeAndQuery(order.id());
        }
        if (trade instanceof Trade.Paid money) {
            transactions.recordPayment(order, money);
        } else if (lastCheck) {
            payments.stopFollowingUnpaid(order.id());
        }
    }

    private void checkRefund(Order order) {
        RefundState refund =
                weChat.queryRefund(order.id()).orElseGet(() -> weChat.refund(order.id(), order.totalCents()));
        if (refund.isDone()) {
            transactions.finishRefund(order);
        } else if (!refund.isUnderWay()) {
            throw new ProviderFailure(
                    ProviderFailure.Kind.REFUSED,
                    "The refund is " + refund.status() + ". Settle it in WeChat Pay's merchant platform.");
        }
    }
}
