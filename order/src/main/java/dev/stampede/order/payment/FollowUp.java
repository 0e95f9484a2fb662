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
public class FollowUp {

    /** For a prepay that was slow to arrive, a payment made in the last second, and clocks that differ. */
    private static final Duration MARGIN = Duration.ofMinutes(2);

    private final Orders orders;
    private final PaymentMapper rows;
    private final Payments payments;
    private final WeChatPay weChat;

    FollowUp(Orders orders, PaymentMapper rows, Payments payments, WeChatPay weChat) {
        this.orders = orders;
        this.rows = rows;
        this.payments = payments;
        this.weChat = weChat;
    }

    /** When to look again, or empty if no money can move any more. A failure is noted for the admin, and thrown. */
    Optional<Instant> run(String orderId) {
        Payment payment = rows.find(orderId).filter(Payment::followed).orElse(null);
        if (payment == null) {
            return Optional.empty();
        }
        Order order = orders.require(orderId);
        Instant nextLook = PollingQueue.nextLookAt(order);
        try {
            switch (order.status()) {
                case UNPAID -> followUnpaid(order, payment);
                case CANCELLED, EXPIRED -> followEnded(order);
                case REFUNDING -> followRefund(order);
                case PAID, REFUNDED -> {}
            }
        } catch (ProviderFailure failure) {
            if (!failure.reason().equals(payment.problem())) {
                rows.noteProblem(orderId, failure.reason());
            }
            throw failure;
        }
        if (payment.problem() != null) {
            rows.noteProblem(orderId, null);
        }
        return orders.require(orderId).status() == OrderStatus.REFUNDING && order.status() != OrderStatus.REFUNDING
                ? Optional.of(Instant.now())
                : Optional.of(nextLook);
    }

    /** For money that came after the last look, and without its callback. */
    public void lookForLateMoney(Order order) {
        try {
            if (order.paymentStarted() && weChat.query(order.id()) instanceof Trade.Paid money) {
                payments.received(order, money);
            }
        } catch (ProviderFailure failure) {
            throw Problem.of(503, failure.reason()).asException();
        }
    }

    /** The units stay held until the provider says that the order cannot be paid. */
    private void followUnpaid(Order order, Payment payment) {
        boolean overdue = !Instant.now().isBefore(order.payBy());
        boolean ending = overdue || payment.cancelAsked();
        OrderStatus end = overdue && !payment.cancelAsked() ? OrderStatus.EXPIRED : OrderStatus.CANCELLED;
        switch (ending ? weChat.closeAndQuery(order.id()) : weChat.query(order.id())) {
            case Trade.Paid money -> payments.received(order, money);
            case Trade.Closed _ -> payments.closed(order, end);
            case Trade.Unknown _ when ending -> payments.closed(order, end);
            case Trade.Open _
            when ending ->
                throw new ProviderFailure(
                        ProviderFailure.Kind.REFUSED,
                        "WeChat Pay has not closed it. The buyer may be paying just now.");
            case Trade.Unknown _, Trade.Open _ -> {}
        }
    }

    /** A close can overtake a prepay, so a dead order is watched until the provider's own expiry has passed. */
    private void followEnded(Order order) {
        boolean lastLook = Instant.now()
                .isAfter(order.payBy().plus(WeChatPay.SHORTEST_EXPIRY).plus(MARGIN));
        Trade trade = weChat.query(order.id());
        if (trade instanceof Trade.Open) {
            trade = weChat.closeAndQuery(order.id());
        }
        if (trade instanceof Trade.Paid money) {
            payments.received(order, money);
        } else if (lastLook) {
            rows.stopFollowingUnpaid(order.id());
        }
    }

    private void followRefund(Order order) {
        RefundState refund =
                weChat.queryRefund(order.id()).orElseGet(() -> weChat.refund(order.id(), order.totalCents()));
        if (refund.isDone()) {
            payments.refunded(order);
        } else if (!refund.isUnderWay()) {
            throw new ProviderFailure(
                    ProviderFailure.Kind.REFUSED,
                    "The refund is " + refund.status() + ". Settle it in WeChat Pay's merchant platform.");
        }
    }
}
