package dev.stampede.order.payment;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.orders.Releases;
import dev.stampede.order.orders.Transitions;
import dev.stampede.order.provider.ProviderFailure;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Cancels an order for its buyer or the admin. If its payment was started, the provider must first confirm that it is unpaid. */
@Component
public class CancellationService {

    private final Orders orders;
    private final Transitions transitions;
    private final Releases releases;
    private final PaymentMapper payments;
    private final PaymentStatusCheck statusCheck;
    private final PollingQueue queue;

    CancellationService(
            Orders orders,
            Transitions transitions,
            Releases releases,
            PaymentMapper payments,
            PaymentStatusCheck statusCheck,
            PollingQueue queue) {
        this.orders = orders;
        this.transitions = transitions;
        this.releases = releases;
        this.payments = payments;
        this.statusCheck = statusCheck;
        this.queue = queue;
    }

    /** Returns the order afterwards. If the money came first the request ends as a 409; if the provider fails, the poller retries. */
    public Order cancel(Order order) {
        releases.after(() -> transitions.cancelUnstarted(order.id()), order.saleId(), List.of(order.id()));
        if (orders.require(order.id()).status() == OrderStatus.UNPAID) {
            payments.requestCancel(order.id());
            statusCheck.checkIfMarked(order.id());
            ProviderFailure failure = statusCheck.run(order.id()).failure();
            if (failure != null && orders.require(order.id()).status() == OrderStatus.UNPAID) {
                queue.trySchedule(order.id(), Instant.now().plus(PollingSchedule.SHORTEST_INTERVAL));
                throw Problem.of(ErrorCode.CANCEL_PENDING.with(), failure.error())
                        .asException();
            }
        }
        Order after = orders.require(order.id());
        if (after.status() == OrderStatus.PAID) {
            throw ErrorCode.PAID_BEFORE_CANCEL.exception();
        }
        return after;
    }
}
