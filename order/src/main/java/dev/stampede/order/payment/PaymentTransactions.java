package dev.stampede.order.payment;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderEvent;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.Releases;
import dev.stampede.order.orders.Transitions;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.Trade;
import dev.stampede.order.ranking.UnitsSoldMapper;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Every change of a payment's state. Each method is one transaction, and is idempotent. */
@Component
public class PaymentTransactions {

    private final OrderMapper orders;
    private final Transitions transitions;
    private final PaymentMapper payments;
    private final ExtraPaymentMapper extraPayments;
    private final RestoreMapper restores;
    private final Releases releases;
    private final UnitsSoldMapper unitsSold;
    private final PollingQueue queue;
    private final ApplicationEventPublisher events;
    private final TransactionTemplate transaction;

    PaymentTransactions(
            OrderMapper orders,
            Transitions transitions,
            PaymentMapper payments,
            ExtraPaymentMapper extraPayments,
            RestoreMapper restores,
            Releases releases,
            UnitsSoldMapper unitsSold,
            PollingQueue queue,
            ApplicationEventPublisher events,
            TransactionTemplate transaction) {
        this.orders = orders;
        this.transitions = transitions;
        this.payments = payments;
        this.extraPayments = extraPayments;
        this.restores = restores;
        this.releases = releases;
        this.unitsSold = unitsSold;
        this.queue = queue;
        this.events = events;
        this.transaction = transaction;
    }

    /**
     * Commits "payment started". Call it before the prepay, so that a crash cannot leave a payment that only the provider
     * knows of. True for the one caller that started it, which holds the claim on the first prepay.
     */
    boolean start(Order order, CodeRequest request, Instant claimEnd) {
        Instant now = Instant.now();
        boolean started = transaction.execute(_ -> {
            boolean first = transitions.startPayment(order.id(), now);
            if (first) {
                payments.insertClaimed(order.id(), request, claimEnd);
            }
            return first;
        });
        if (started) {
            queue.trySchedule(order.id(), PollingSchedule.forPayment(now, now, order.payBy()));
        }
        return started;
    }

    /**
     * The callback and every check end here. Money on the order's own trade pays an unpaid order, and is refunded if the
     * order is cancelled or expired. Money on any other trade is an extra payment, and is refunded too.
     */
    void recordPayment(Order order, Trade.Paid money) {
        if (money.refundStarted()) {
            recordRefundedPayment(order, money);
        } else if (transaction.execute(_ -> storeMoney(order, lockPayment(order), money))) {
            queue.trySchedule(order.id(), Instant.now());
        }
    }

    /**
     * Cancels or expires an order that the provider says cannot be paid, and frees its units. Polling goes on, because a
     * slow prepay can reach the provider after our close, and make the order payable there.
     */
    void endUnpaid(Order order, OrderStatus end) {
        releases.after(
                () -> transitions.endClosed(order.id(), end, Instant.now()), order.saleId(), List.of(order.id()));
    }

    /**
     * Starts a paid order's refund, which the poller then asks the provider for. With {@code restock} the units go back on
     * sale, also if the refund began earlier. If it is null, they go back unless the order may have been shipped.
     */
    public void startRefund(Order order, @Nullable Boolean restock) {
        releases.afterRefund(order, () -> beginRefund(order.id(), restock));
        queue.trySchedule(order.id(), Instant.now());
    }

    /** Starts again a refund that a restore has undone. The provider may not have heard of it yet. */
    void resumeRestoredRefund(Order order) {
        restores.restockOfRestoredRefund(order.id()).ifPresent(restock -> startRefund(order, restock));
    }

    /** Has the refund checked now. One that the provider has closed is made again, under a new number. */
    public void repeatRefund(Order order) {
        payments.moveToNextRefund(order.id());
        queue.trySchedule(order.id(), Instant.now());
    }

    void finishRefund(Order order) {
        transaction.executeWithoutResult(_ -> {
            if (transitions.markRefunded(order.id())) {
                events.publishEvent(new OrderEvent(OrderEvent.REFUNDED, order.id()));
            }
        });
    }

    /** For a check that found nothing left to follow. False if something has changed since it read the order. */
    boolean stopFollowing(Order checked) {
        return transaction.execute(
                _ -> orders.lock(checked.id()).status() == checked.status() && payments.stopFollowing(checked.id()));
    }

    /** One transaction, so that an order which was paid and refunded without the shop's knowledge is never seen as paid. */
    private void recordRefundedPayment(Order order, Trade.Paid money) {
        releases.afterRefund(order, () -> {
            Payment payment = lockPayment(order);
            var _ = storeMoney(order, payment, money);
            return payment.tradeNumber().equals(money.tradeNumber()) && beginRefund(order.id(), null);
        });
        queue.trySchedule(order.id(), Instant.now());
    }

    /** With the lock, the order's trade cannot be replaced while its money is being recorded. */
    private Payment lockPayment(Order order) {
        var _ = orders.lock(order.id());
        return payments.lock(order.id());
    }

    /** True if the money is new, and must go back. */
    private boolean storeMoney(Order order, Payment payment, Trade.Paid money) {
        if (!payment.tradeNumber().equals(money.tradeNumber())) {
            boolean isNew = extraPayments.add(money.tradeNumber(), order.id(), money.cents());
            if (isNew) {
                payments.follow(List.of(order.id()));
            }
            return isNew;
        }
        if (money.cents() != order.totalCents()) {
            throw new ProviderFailure(
                    ProviderFailure.Kind.REFUSED, ErrorCode.WRONG_AMOUNT.with(money.cents(), order.totalCents()));
        }
        boolean inTime = transitions.markPaid(order.id(), money.paidAt());
        boolean tooLate = !inTime && transitions.markPaidTooLate(order.id(), money.paidAt());
        if (inTime || tooLate) {
            payments.saveTransactionId(order.id(), money.transactionId());
            // Money may still come on a replaced trade.
            payments.setFollowed(order.id(), tooLate || payment.tradeAttempt() > 1);
        }
        if (inTime) {
            unitsSold.addOrder(order);
        }
        if (tooLate) {
            events.publishEvent(new OrderEvent(OrderEvent.REFUNDING, order.id()));
        } else if (inTime && !money.refundStarted()) {
            events.publishEvent(new OrderEvent(OrderEvent.PAID, order.id()));
        }
        return tooLate;
    }

    /** True if the order has let go of its units just now. Shipping takes the same lock, so it cannot come in between. */
    private boolean beginRefund(String orderId, @Nullable Boolean restock) {
        Order order = orders.lock(orderId);
        boolean started = transitions.startRefund(orderId);
        boolean wanted = restock != null ? restock : (started && restocksByDefault(order));
        boolean restocked = wanted && transitions.restock(orderId);
        if (started) {
            payments.setFollowed(orderId, true);
            unitsSold.subtractOrder(order);
            events.publishEvent(new OrderEvent(OrderEvent.REFUNDING, orderId));
        }
        return restocked;
    }

    /** What the admin said before a restore holds. Otherwise the units go back, unless they may have been shipped. */
    private boolean restocksByDefault(Order order) {
        return restores.restockOfRestoredRefund(order.id())
                .orElseGet(() -> order.shipment() == null && !restores.mayHaveLostShipment(order.createdAt()));
    }
}
