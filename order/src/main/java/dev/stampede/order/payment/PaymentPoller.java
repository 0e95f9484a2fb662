package dev.stampede.order.payment;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.order.payment.PaymentStatusCheck.Result;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.ProviderSettings;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Gatherers;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Runs a status check on the payments that are due, one round at a time. All instances share one queue. */
@Component
class PaymentPoller {
    /** With this many buyers waiting for a code, polling gives way to them. */
    private static final int RUSH = 4;

    private final OutageLog outages = new OutageLog(PaymentPoller.class);
    private final Backoff backoff = new Backoff();
    private final PollingQueue queue;
    private final PaymentStatusCheck statusCheck;
    private final PaymentCodeService codes;
    private final PaymentMapper payments;
    private final PollingSettings settings;
    private final int roundSize;
    private Instant pausedUntil = Instant.EPOCH;
    private Instant nextLookForMarked = Instant.EPOCH;

    PaymentPoller(
            PollingQueue queue,
            PaymentStatusCheck statusCheck,
            PaymentCodeService codes,
            PaymentMapper payments,
            PollingSettings settings,
            ProviderSettings provider) {
        this.queue = queue;
        this.statusCheck = statusCheck;
        this.codes = codes;
        this.payments = payments;
        this.settings = settings;
        // A round uses a tenth of a second of the rate limit, so a buyer who asks for a code waits no longer behind it.
        this.roundSize = Math.clamp(provider.rate() / 10, 1, 200);
    }

    /** In a rush it checks only two payments a run. Its first run waits for the gateway to report who was refused a code. */
    @Scheduled(initialDelayString = "3s", fixedDelayString = "${order.polling.ask-redis-every}")
    void poll() {
        boolean more = true;
        while (more
                && !Instant.now().isBefore(pausedUntil)
                && !Thread.currentThread().isInterrupted()) {
            boolean rush = codes.requestsInProgress() >= RUSH;
            int size = backoff.isOutage() ? 1 : rush ? 2 : roundSize;
            List<String> due = queue.claim(size);
            if (due.isEmpty() && codes.requestsInProgress() == 0) {
                due = takeMarked(size);
            }
            if (!due.isEmpty()) {
                runRound(due);
            }
            more = !due.isEmpty() && !rush;
        }
    }

    /** A restore can mark a great many payments. They are taken only while nothing else is due and no buyer waits. */
    private List<String> takeMarked(int count) {
        if (Instant.now().isBefore(nextLookForMarked)) {
            return List.of();
        }
        List<String> marked = payments.waitingForCheck(count);
        if (marked.isEmpty()) {
            nextLookForMarked = Instant.now().plus(settings.askMysqlEvery());
        } else {
            payments.follow(marked);
        }
        return marked;
    }

    private void runRound(List<String> due) {
        List<Result> results = due.stream()
                .gather(Gatherers.mapConcurrent(due.size(), this::check))
                .toList();
        var again = new HashMap<String, Instant>();
        for (Result result : results) {
            if (result.next() != null) {
                again.put(result.orderId(), result.next());
            }
        }
        queue.schedule(again);
        queue.remove(due.stream().filter(id -> !again.containsKey(id)).toList());
        // Refunds have limits of their own at the provider, so their failures say nothing about other payments.
        backOff(results.stream().filter(result -> !result.isRefund()).toList());
    }

    private Result check(String orderId) {
        try {
            Result result = statusCheck.run(orderId);
            if (result.failure() != null) {
                outages.warn("Payments wait for the provider", result.failure());
            }
            return result;
        } catch (RuntimeException failure) {
            // Caught here, so that one failing payment does not interrupt the rest of its round.
            outages.warn("The payment of order " + orderId + " waits", failure);
            return new Result(orderId, Instant.now().plus(PollingSchedule.SHORTEST_INTERVAL), null, false);
        }
    }

    private void backOff(List<Result> results) {
        if (results.isEmpty()) {
            return;
        }
        var failures =
                results.stream().map(Result::failure).filter(Objects::nonNull).toList();
        backoff.afterRound(results.size(), failures);
        pausedUntil = Instant.now().plus(backoff.pause());
        if (backoff.isOutage()) {
            saveProblemOnWaitingPayments(failures.getFirst());
        }
    }

    /** In an outage only one payment is checked in each round, so the admin would see no cause on the others. */
    private void saveProblemOnWaitingPayments(ProviderFailure failure) {
        List<String> waiting = payments.unpaidWithoutProblem(2000);
        if (!waiting.isEmpty()) {
            payments.saveProblemOnAll(waiting, failure.error());
        }
    }
}
