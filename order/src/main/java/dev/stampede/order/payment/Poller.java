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

/** Follows up the payments that are due, a round at a time. Instances share the queue, and so the work. */
@Component
class Poller {

    private record Look(String orderId, Optional<Instant> next, Optional<ProviderFailure> failure) {}

    private final OutageLog outages = new OutageLog(Poller.class);
    private final Backoff backoff = new Backoff();
    private final PollingQueue queue;
    private final FollowUp followUp;
    private final PaymentMapper rows;
    private final int roundSize;
    private Instant pausedUntil = Instant.EPOCH;

    Poller(PollingQueue queue, FollowUp followUp, PaymentMapper rows, ProviderSettings settings) {
        this.queue = queue;
        this.followUp = followUp;
        this.rows = rows;
        // A third of a second's calls, so that a buyer who asks for a code never waits long behind a round.
        this.roundSize = Math.clamp(settings.rate() / 3, 1, 200);
    }

    @Scheduled(fixedDelay = 50, timeUnit = TimeUnit.MILLISECONDS)
    void round() {
        if (Instant.now().isBefore(pausedUntil)) {
            return;
        }
        List<String> due = queue.lease(backoff.isOutage() ? 1 : roundSize);
        if (due.isEmpty()) {
            pausedUntil = Instant.now().plusMillis(200);
            return;
        }
        List<Look> looks = due.stream()
                .gather(Gatherers.mapConcurrent(roundSize, this::look))
                .toList();
        var again = new HashMap<String, Instant>();
        looks.forEach(look -> look.next().ifPresent(next -> again.put(look.orderId(), next)));
        queue.schedule(again);
        queue.remove(due.stream().filter(id -> !again.containsKey(id)).toList());

        var failures = looks.stream().flatMap(look -> look.failure().stream()).toList();
        backoff.afterRound(looks.size(), failures);
        pausedUntil = Instant.now().plus(backoff.pause());
        if (backoff.isOutage()) {
            tellTheAdmin(failures.getFirst());
        }
    }

    private Look look(String orderId) {
        Optional<Instant> retry = Optional.of(Instant.now().plus(PollingQueue.INTERVAL));
        try {
            return new Look(orderId, followUp.run(orderId), Optional.empty());
        } catch (ProviderFailure failure) {
            outages.warn("Payments wait for the provider", failure);
            return new Look(orderId, retry, Optional.of(failure));
        } catch (RuntimeException failure) {
            // Caught here, so that one payment's trouble does not interrupt the rest of its round.
            outages.warn("The payment of order " + orderId + " waits", failure);
            return new Look(orderId, retry, Optional.empty());
        }
    }

    /** In an outage most payments get no turn at which to note the cause themselves. */
    private void tellTheAdmin(ProviderFailure failure) {
        List<String> waiting = rows.followedWithoutProblem(2000);
        if (!waiting.isEmpty()) {
            rows.noteProblemOnAll(waiting, failure.reason());
        }
    }
}
