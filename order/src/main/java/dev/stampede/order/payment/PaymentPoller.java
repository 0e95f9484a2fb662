package dev.stampede.order.payment;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.order.wechat.ProviderFailure;
import dev.stampede.order.wechat.ProviderSettings;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Runs a status check on the payments that are due, one round at a time. All instances share one queue. */
@Component
class PaymentPoller {

    private record CheckResult(String orderId, Optional<Instant> next, Optional<ProviderFailure> failure) {}

    private final OutageLog outages = new OutageLog(PaymentPoller.class);
    private final Backoff backoff = new Backoff();
    private final PollingQueue queue;
    private final PaymentStatusCheck statusCheck;
    private final PaymentMapper payments;
    private final int roundSize;
    private Instant pausedUntil = Instant.EPOCH;

    PaymentPoller(
            PollingQueue queue, PaymentStatusCheck statusCheck, PaymentMapper payments, ProviderSettings settings) {
        this.queue = queue;
        this.statusCheck = statusCheck;
        this.payments = payments;
        // A round uses a third of a second of the rate limit, so a buyer who asks for a code never waits long behind
        // it.
        this.roundSize = Math.clamp(settings.rate() / 3, 1, 200);
    }

    @Scheduled(fixedDelay = 50, timeUnit = TimeUnit.MILLISECONDS)
    void pollOneRound() {
        if (Instant.now().isBefore(pausedUntil)) {
            return;
        }
        List<String> due = queue.lease(backoff.isOutage() ? 1 : roundSize);
        if (due.isEmpty()) {
            pausedUntil = Instant.now().plusMillis(200);
            return;
        }
        List<CheckResult> results = due.stream()
                .gather(Gatherers.mapConcurrent(roundSize, this::check))
                .toList();
        var again = new HashMap<String, Instant>();
        results.forEach(result -> result.next().ifPresent(next -> again.put(result.orderId(), next)));
        queue.schedule(again);
        queue.remove(due.stream().filter(id -> !again.containsKey(id)).toList());

        var failures =
                results.stream().flatMap(result -> result.failure().stream()).toList();
        backoff.afterRound(results.size(), failures);
        pausedUntil = Instant.now().plus(backoff.pause());
        if (backoff.isOutage()) {
            saveProblemOnWaitingPayments(failures.getFirst());
        }
    }

    private CheckResult check(String orderId) {
        Optional<Instant> retry = Optional.of(Instant.now().plus(PollingQueue.INTERVAL));
        try {
            return new CheckResult(orderId, statusCheck.run(orderId), Optional.empty());
        } catch (ProviderFailure failure) {
            outages.warn("Payments wait for the provider", failure);
            return new CheckResult(orderId, retry, Optional.of(failure));
        } catch (RuntimeException failure) {
            // Caught here, so that one failing payment does not interrupt the rest of its round.
            outages.warn("The payment of order " + orderId + " waits", failure);
            return new CheckResult(orderId, retry, Optional.empty());
        }
    }

    /** In an outage only one payment is checked in each round, so the admin would see no cause on the others. */
    private void saveProblemOnWaitingPayments(ProviderFailure failure) {
        List<String> waiting = payments.followedWithoutProblem(2000);
        if (!waiting.isEmpty()) {
            payments.saveProblemOnAll(waiting, failure.reason());
        }
    }
}
