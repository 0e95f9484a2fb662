package dev.stampede.gateway.proxy;

import static java.util.Objects.requireNonNull;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.contracts.error.ProblemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * A bulkhead with load shedding. A service that is given a whole crowd at once answers nobody in time. So only a few
 * requests are sent at once, the next ones wait here in order, and the rest get a 503 at once.
 */
final class RequestQueue {

    static final int MAX_WAITING = 2000;
    private static final int MAX_RETRY_AFTER_SECONDS = 30;
    private static final Problem BUSY = ErrorCode.UNAVAILABLE.problem();

    /** One request's place. Its signal completes when the request may be sent. */
    private record Turn(Sinks.Empty<Void> signal) {}

    private final SequencedSet<Turn> waiting = new LinkedHashSet<>();
    private final Map<Turn, Long> inFlightSince = new HashMap<>();
    private final IntSupplier maxInFlight;
    private final Duration maxWait;
    private final long usualNanos;
    private final Duration troubleTime;
    private final LongSupplier nanoTime;

    /** How long a request takes while others wait: a guess at first, and then a moving average. */
    private long averageNanos;

    private long averagedAtNanos;

    /** When a request last ended within {@code troubleTime}. */
    private long lastQuickEndNanos;

    /** When the last refused caller was told to return. */
    private long lastReturnNanos;

    /** If every request takes {@code troubleTime}, the service is failing, and nobody goes on waiting for it. */
    RequestQueue(QueueSettings.Bounds bounds, IntSupplier instances, Duration troubleTime, LongSupplier nanoTime) {
        this.maxInFlight = () -> bounds.maxInFlight() * instances.getAsInt();
        this.maxWait = bounds.maxWait();
        this.usualNanos = bounds.usualTime().toNanos();
        this.troubleTime = troubleTime;
        this.nanoTime = nanoTime;
        this.averageNanos = usualNanos;
        this.averagedAtNanos = nanoTime.getAsLong();
        this.lastReturnNanos = averagedAtNanos;
        this.lastQuickEndNanos = averagedAtNanos;
    }

    /** Subscribes to the request when it is its turn. A request that is refused, or whose caller leaves, is never sent. */
    <T> Mono<T> send(Mono<T> request) {
        return Mono.defer(() -> {
            Turn turn = join();
            return turn.signal()
                    .asMono()
                    // The wait was only an estimate, and the service may have become slower since.
                    .timeout(maxWait.multipliedBy(2), Mono.error(this::refusal))
                    .then(request)
                    .doFinally(_ -> {
                        waitingInVain(turn).forEach(other -> other.signal().tryEmitError(refusal()));
                        leave(turn).forEach(next -> next.signal().tryEmitEmpty());
                    });
        });
    }

    /**
     * Tells refused callers to return one after another, three times as fast as the service serves just now. It is at its
     * slowest in the rush that refuses them, and must not be idle later while they wait. When the longest Retry-After is
     * used up, the rest get a random one.
     */
    synchronized int nextRetryAfterSeconds() {
        long now = nanoTime.getAsLong();
        long waitNanos = Math.max(lastReturnNanos - now, 0) + timeToServe(1).toNanos() / 3;
        long seconds = 1 + Duration.ofNanos(waitNanos).toSeconds();
        if (seconds > MAX_RETRY_AFTER_SECONDS) {
            return 1 + ThreadLocalRandom.current().nextInt(MAX_RETRY_AFTER_SECONDS);
        }
        lastReturnNanos = now + waitNanos;
        return (int) seconds;
    }

    synchronized int length() {
        return waiting.size();
    }

    private synchronized Turn join() {
        forgetOldAverage();
        var turn = new Turn(Sinks.empty());
        if (waiting.isEmpty() && inFlightSince.size() < maxInFlight.getAsInt()) {
            inFlightSince.put(turn, nanoTime.getAsLong());
            turn.signal().tryEmitEmpty();
        } else if (waiting.size() < MAX_WAITING && timeToServe(waiting.size()).compareTo(maxWait) < 0) {
            waiting.add(turn);
        } else {
            throw refusal();
        }
        return turn;
    }

    /** All who wait, if the request that has just ended took too long, and no other was quicker meanwhile. */
    private synchronized List<Turn> waitingInVain(Turn ended) {
        Long since = inFlightSince.get(ended);
        return since != null && isTooLongAgo(since) && isTooLongAgo(lastQuickEndNanos)
                ? List.copyOf(waiting)
                : List.of();
    }

    /** Returns the turns that may start now. */
    private synchronized List<Turn> leave(Turn turn) {
        if (waiting.remove(turn)) {
            return List.of();
        }
        long now = nanoTime.getAsLong();
        long tookNanos = now - requireNonNull(inFlightSince.remove(turn));
        boolean wasQuick = tookNanos <= troubleTime.toNanos();
        if (wasQuick) {
            lastQuickEndNanos = now;
        }
        if (!waiting.isEmpty() || !wasQuick) {
            // The longer the queue, the less a few slow requests say about the time that all of it will take.
            averageNanos += (tookNanos - averageNanos) / Math.max(16, waiting.size() / 4);
            averagedAtNanos = now;
        }
        var starting = new ArrayList<Turn>();
        while (!waiting.isEmpty() && inFlightSince.size() < maxInFlight.getAsInt()) {
            starting.add(waiting.removeFirst());
            inFlightSince.put(starting.getLast(), now);
        }
        return starting;
    }

    private boolean isTooLongAgo(long nanos) {
        return nanoTime.getAsLong() - nanos > troubleTime.toNanos();
    }

    private ProblemException refusal() {
        return BUSY.asException(nextRetryAfterSeconds());
    }

    /** A service that was slow for one crowd, as during an outage, may be quick for the next. */
    private void forgetOldAverage() {
        if (nanoTime.getAsLong() - averagedAtNanos > maxWait.toNanos() * 10) {
            averageNanos = Math.min(averageNanos, usualNanos);
        }
    }

    private Duration timeToServe(long requests) {
        return Duration.ofNanos(requests * averageNanos / maxInFlight.getAsInt());
    }
}
