package dev.stampede.gateway.reads;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * The reads that wait for one service. All who ask for the same thing before it is sent share one request and its reply.
 * Unlike with a cache, each caller gets a read that began after their call, so no reply is stale.
 */
final class ReadQueue<T> {

    /** However many callers there are, the service never gets more requests than this at once. */
    static final int MAX_IN_FLIGHT = 4;

    private final Map<Read, CompletableFuture<T>> waiting = new LinkedHashMap<>();
    private final Set<Read> inFlight = new HashSet<>();
    private final Function<Read, CompletableFuture<T>> send;
    private long replies;

    ReadQueue(Function<Read, CompletableFuture<T>> send) {
        this.send = send;
    }

    /** Other callers hold the same future, so do not cancel it. */
    synchronized CompletableFuture<T> submit(Read read) {
        CompletableFuture<T> reply = waiting.computeIfAbsent(read, _ -> new CompletableFuture<>());
        sendNext();
        return reply;
    }

    /** The same read is never in flight twice, so its callers gather while it is. */
    private void sendNext() {
        if (inFlight.size() == MAX_IN_FLIGHT) {
            return;
        }
        waiting.keySet().stream()
                .filter(read -> !inFlight.contains(read))
                .findFirst()
                .ifPresent(this::start);
    }

    private void start(Read read) {
        CompletableFuture<T> reply = requireNonNull(waiting.remove(read));
        inFlight.add(read);
        long repliesBefore = replies;
        var _ = send.apply(read).whenComplete((result, failure) -> {
            if (failure == null) {
                finish(read);
                reply.complete(result);
            } else {
                fail(read, repliesBefore).forEach(other -> other.completeExceptionally(failure));
                reply.completeExceptionally(failure);
            }
        });
    }

    private synchronized void finish(Read read) {
        replies++;
        inFlight.remove(read);
        sendNext();
    }

    /**
     * Returns the waiting reads that fail too. They do if the service has answered nothing since this read was sent, or
     * each would have to wait for all the timeouts before its own.
     */
    private synchronized List<CompletableFuture<T>> fail(Read read, long repliesBefore) {
        inFlight.remove(read);
        if (replies > repliesBefore) {
            sendNext();
            return List.of();
        }
        List<CompletableFuture<T>> abandoned = List.copyOf(waiting.values());
        waiting.clear();
        return abandoned;
    }
}
