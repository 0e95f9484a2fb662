package dev.stampede.order.payment;

import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderEvent;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.Releases;
import dev.stampede.order.orders.Transitions;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.Trade;
import dev.stampede.order.ranking.UnitsSoldMapper;
import java.time.Instant;
import java.util.List;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Every change of a payment's state. Each method is one transaction, and is idempotent. */
@Component
public class PaymentTransactions {

    private final Transitions transitions;
    private final PaymentMapper payments;
    private final Releases releases;
    private final UnitsSoldMapper unitsSold;
    private final PollingQueue queue;
    private final ApplicationEventPublisher events;
    private final TransactionTemplate transaction;

    PaymentTransactions(
            Transitions transitions,
            PaymentMapper payments,
            Releases releases,
            UnitsSoldMapper unitsSold,
            PollingQueue queue,
            ApplicationEventPublisher events,
            TransactionTemplate transaction) {
        this.transitions = transitions;
        this.payments = payments;
        this.releases = releases;
        this.unitsSold = unitsSold;
        this.queue = queue;
        this.events = events;
        this.transaction = transaction;
    }

    /**
     * Commits "payment started". Call it before the prepay, so that a crash cannot leave a payment that only the provider
     * knows of. True for the one caller that started it, which holds the lease on the first prepay.
     */
    boolean start(Order order, CodeRequest request, Instant leaseEnd) {
        Instant now = Instant.now();
        boolean started = transaction.execute(_ -> {
            boolean first = transitions.startPayment(order.id(), now);
            if (first) {
                payments.insertClaimed(order.id(), request, leaseEnd);
            }
            return first;
        });
        if (started) {
            queue.trySchedule(order.id(), PollingSchedule.forPayment(now, now, order.payBy()));
        }
        return started;
    }

    /** Both the callback and polling end here. An unpaid order becomes paid; a cancelled or expired one is refunded. */
    void recordPayment(Order order, Trade.Paid money) {
        if (money.cents() != order.totalCents()) {
            throw new ProviderFailure(
                    ProviderFailure.Kind.REFUSED,
                    "The payment's amount is %d cents, and the order's %d."
                            .formatted(money.cents(), order.totalCents()));
        }
        boolean toRefund = transaction.execute(_ -> {
            boolean inTime = transitions.markPaid(order.id(), money.paidAt());
            boolean tooLate = !inTime && transitions.markPaidTooLate(order.id(), money.paidAt());
            if (inTime || tooLate) {
                payments.saveTransactionId(order.id(), money.transactionId());
                payments.setFollowed(order.id(), tooLate);
            }
            if (inTime) {
                unitsSold.addOrder(order);
                events.publishEvent(new OrderEvent(OrderEvent.PAID, order.id()));
            }
            return tooLate;
        });
        if (toRefund) {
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

    /** Frees a paid order's units at once. The poller then asks the provider for the refund. */
    public void startRefund(Order order) {
        Runnable transition = () -> {
            if (transitions.startRefund(order.id())) {
                payments.setFollowed(order.id(), true);
                unitsSold.subtractOrder(order);
            }
        };
        releases.after(transition, order.saleId(), List.of(order.id()));
        queue.trySchedule(order.id(), Instant.now());
    }

    /** Has the refund checked now. One that the provider has closed is made again, under a new number. */
    public void repeatRefund(Order order) {
        payments.moveToNextRefund(order.id());
        queue.trySchedule(order.id(), Instant.now());
    }

    void finishRefund(Order order) {
        transaction.executeWithoutResult(_ -> {
            if (transitions.markRefunded(order.id())) {
                payments.setFollowed(order.id(), false);
                events.publishEvent(new OrderEvent(OrderEvent.REFUNDED, order.id()));
            }
        });
    }
}
