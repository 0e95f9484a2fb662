package dev.stampede.order.bill;

import dev.stampede.common.metrics.Meters;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** What Prometheus reads from MySQL at each scrape. */
@Component
class BillMeters {

    BillMeters(MismatchMapper mismatches, ReconciliationJob job) {
        Meters.gauge("payment.mismatches", mismatches::countOpen);
        Meters.gauge("bills.overdue.days", () -> job.overdueDays(Instant.now()));
    }
}
