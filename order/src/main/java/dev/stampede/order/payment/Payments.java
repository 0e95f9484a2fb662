package dev.stampede.order.payment;

import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.Releases;
import dev.stampede.order.orders.Transitions;
import dev.stampede.order.ranking.UnitsSoldMapper;
import dev.stampede.order.wechat.ProviderFailure;
import dev.stampede.order.wechat.Trade;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Writes down what happens to a payment. Each method is one transaction, and does nothing when repeated. */
@Component
public class Payments {

    private final Transitions transitions;
    private final PaymentMapper rows;
    private final Releases releases;
    private final UnitsSoldMapper unitsSold;
    private final PollingQueue queue;
    private final TransactionTemplate transaction;

    Payments(
            Transitions transitions,
            PaymentMapper rows,
            Releases releases,
            UnitsSoldMapper unitsSold,
            PollingQueue queue,
            TransactionTemplate transaction) {
        this.transitions = transitions;
        this.rows = rows;
        this.releases = releases;
        this.unitsSold = unitsSold;
        this.queue = queue;
        this.transaction = transaction;
    }

    /** Comes before the prepay, so that no crash leaves a payment that only the provider knows. False if too late. */
    boolean start(Order order) {
        boolean payable = transaction.execute(_ -> {
            boolean started = transitions.startPayment(order.id(), Instant.now());
            if (started) {
                rows.open(order.id());
            }
            return started;
        });
        if (payable && !order.paymentStarted()) {
            queue.offer(order.id(), PollingQueue.nextLookAt(order));
        }
        return payable;
    }

    /** Where callback and poll both end. The money pays for the order if that still stands, and else goes back. */
    void received(Order order, Trade.Paid money) {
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
                rows.recordMoney(order.id(), money.transactionId());
                rows.setFollowed(order.id(), tooLate);
            }
            if (inTime) {
                unitsSold.count(order);
            }
            return tooLate;
        });
        if (toRefund) {
            queue.offer(order.id(), Instant.now());
        }
    }

    /** The payment stays followed, because a close can overtake a prepay. */
    void closed(Order order, OrderStatus end) {
        releases.after(() -> transitions.endClosed(order.id(), end), order.saleId(), List.of(order.id()));
    }

    /** Takes a paid order back. Its units are freed at once, and the poller sees the refund through. */
    public void refund(Order order) {
        Runnable transition = () -> {
            if (transitions.startRefund(order.id())) {
                rows.setFollowed(order.id(), true);
                unitsSold.uncount(order);
            }
        };
        releases.after(transition, order.saleId(), List.of(order.id()));
        queue.offer(order.id(), Instant.now());
    }

    void refunded(Order order) {
        transaction.executeWithoutResult(_ -> {
            if (transitions.markRefunded(order.id())) {
                rows.setFollowed(order.id(), false);
            }
        });
    }
}
