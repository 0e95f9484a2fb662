package dev.stampede.gateway.purchase;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Gathers the items that are waiting at the same moment. There is no timer: a lone item leaves at once, and batches
 * grow only because the ones before them are still under way.
 */
final class Batcher<T> {

    private final Queue<T> waiting = new ArrayDeque<>();
    private final BatchSettings settings;
    private final Function<List<T>, Mono<Void>> send;
    private int inFlight;

    Batcher(BatchSettings settings, Function<List<T>, Mono<Void>> send) {
        this.settings = settings;
        this.send = send;
    }

    /** False if too many are waiting. */
    boolean offer(T item) {
        List<T> batch;
        synchronized (this) {
            if (waiting.size() >= settings.maxWaiting()) {
                return false;
            }
            waiting.add(item);
            batch = takeBatch();
        }
        if (batch != null) {
            // A loop, where calling ourselves again could overflow the stack on batches that finish at once.
            Mono.just(batch).expand(this::sendThenTakeNext).subscribe();
        }
        return true;
    }

    synchronized int waiting() {
        return waiting.size();
    }

    private Mono<List<T>> sendThenTakeNext(List<T> batch) {
        return Mono.defer(() -> send.apply(batch)).onErrorComplete().then(Mono.fromSupplier(this::finishBatch));
    }

    private synchronized @Nullable List<T> finishBatch() {
        inFlight--;
        return takeBatch();
    }

    /** Null if nothing may leave yet. */
    private @Nullable List<T> takeBatch() {
        int enough = inFlight == 0 ? 1 : settings.minSizeToOverlap();
        if (inFlight == settings.maxInFlight() || waiting.size() < enough) {
            return null;
        }
        inFlight++;
        return Stream.generate(waiting::remove)
                .limit(Math.min(waiting.size(), settings.maxSize()))
                .toList();
    }
}
