package dev.stampede.order.orders;

import static java.util.Objects.requireNonNullElseGet;

import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.order.orders.OrderMapper.FirstDeadline;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Expires overdue orders whose payment was never started, in batches. The poller expires the others, one by one. */
@Component
class Expiry {

    private static final int BATCH_SIZE = 500;
    private static final Duration LOOK_AHEAD = Duration.ofSeconds(1);

    /** After a start or an outage, the gateway has this long to report the buyers who were refused a payment code meanwhile. */
    private static final Duration WAIT_FOR_REPORTS = Duration.ofSeconds(3);

    private final OutageLog outages = new OutageLog(Expiry.class);
    private final IdlePause idle = new IdlePause();
    private final OrderMapper orders;
    private final Transitions transitions;
    private final Releases releases;
    /** When MySQL began to answer without a failure, or null while it fails. */
    private @Nullable Instant workingSince;

    Expiry(OrderMapper orders, Transitions transitions, Releases releases) {
        this.orders = orders;
        this.transitions = transitions;
        this.releases = releases;
    }

    /** Looks ahead, so that it can pause while no order is about to be due, and still be on time. */
    @Scheduled(fixedDelay = 250, timeUnit = TimeUnit.MILLISECONDS)
    void poll() {
        if (!isAnyOrderAboutDue()) {
            idle.pauseIfIdle(LOOK_AHEAD);
            return;
        }
        idle.markBusy();
        if (workingSince != null && Instant.now().isAfter(workingSince.plus(WAIT_FOR_REPORTS))) {
            expireOverdue();
        }
    }

    private boolean isAnyOrderAboutDue() {
        try {
            boolean any = !orders.salesWithUnstartedDueBy(Instant.now().plus(LOOK_AHEAD))
                    .isEmpty();
            workingSince = requireNonNullElseGet(workingSince, Instant::now);
            return any;
        } catch (RuntimeException outage) {
            workingSince = null;
            throw outage;
        }
    }

    /**
     * The sales take turns, one batch each, so that a large one holds up no other. Two instances may take the same
     * batch. The second finds it ended, and goes on to the next.
     */
    private void expireOverdue() {
        var failedBySale = new HashMap<@Nullable Long, Integer>();
        boolean more;
        do {
            more = false;
            for (FirstDeadline sale : orders.salesWithUnstartedDueBy(Instant.now())) {
                int failed = failedBySale.getOrDefault(sale.saleId(), 0);
                List<String> ids = orders.overdueUnstarted(sale.saleId(), Instant.now(), failed, BATCH_SIZE);
                if (!ids.isEmpty() && !expire(sale.saleId(), ids)) {
                    failedBySale.put(sale.saleId(), failed + ids.size());
                }
                more |= ids.size() == BATCH_SIZE;
            }
        } while (more);
    }

    /** False if that sale's ledger refuses, which must not hold up the other sales. */
    private boolean expire(@Nullable Long saleId, List<String> ids) {
        try {
            releases.after(() -> transitions.expireUnstarted(ids, Instant.now()), saleId, ids);
            return true;
        } catch (DataAccessException e) {
            outages.warn("Overdue orders such as " + ids.getFirst() + " wait", e);
            return false;
        }
    }
}
