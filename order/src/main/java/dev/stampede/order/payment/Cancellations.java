package dev.stampede.order.payment;

import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.orders.Releases;
import dev.stampede.order.orders.Transitions;
import java.util.List;
import org.springframework.stereotype.Component;

/** Cancels an order at its buyer's wish. */
@Component
class Cancellations {

    private final Orders orders;
    private final Transitions transitions;
    private final Releases releases;
    private final PaymentMapper rows;
    private final FollowUp followUp;

    Cancellations(Orders orders, Transitions transitions, Releases releases, PaymentMapper rows, FollowUp followUp) {
        this.orders = orders;
        this.transitions = transitions;
        this.releases = releases;
        this.rows = rows;
        this.followUp = followUp;
    }

    /** The order afterwards: paid, if the money came first. If the provider fails, the poller finishes the job. */
    Order cancel(Order order) {
        var ids = List.of(order.id());
        releases.after(() -> transitions.endUnstarted(ids, OrderStatus.CANCELLED), order.saleId(), ids);
        if (orders.require(order.id()).status() == OrderStatus.UNPAID) {
            rows.askToCancel(order.id());
            var _ = followUp.run(order.id());
        }
        return orders.require(order.id());
    }
}
