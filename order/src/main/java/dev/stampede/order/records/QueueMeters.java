package dev.stampede.order.records;

import dev.stampede.common.metrics.Meters;
import org.springframework.stereotype.Component;

/** What Prometheus reads from MySQL at each scrape. */
@Component
class QueueMeters {
    QueueMeters(QueueMapper queues) {
        Meters.queue("outbox", queues::outbox);
        Meters.queue("set_aside", queues::setAside);
        Meters.queue("payments", queues::payments);
        Meters.queue("stuck_payments", queues::stuckPayments);
        Meters.queue("payments_to_check", queues::paymentsToCheck);
        Meters.queue("cart_removals", queues::cartRemovals);
    }
}
