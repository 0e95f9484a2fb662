package dev.stampede.gateway.purchase;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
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
        synchronized (this) {
            if (waiting.size() >= settings.maxWaiting()) {
                return false;
            }
            waiting.add(item);
            if (inFlight == settings.maxInFlight()) {
                return true;
            }
            inFlight++;
        }
        // A loop, where calling ourselves again could overflow the stack on batches that finish at once.
        Mono.defer(this::sendNext).repeat().takeWhile(sent -> sent).subscribe();
        return true;
    }

    /** False, and one fewer in flight, if nothing was waiting. */
    private Mono<Boolean> sendNext() {
        var batch = new ArrayList<T>();
        synchronized (this) {
            while (batch.size() < settings.maxSize() && !waiting.isEmpty()) {
                batch.add(waiting.remove());
            }
            if (batch.isEmpty()) {
                inFlight--;
                return Mono.just(false);
            }
        }
        return Mono.defer(() -> send.apply(batch)).onErrorComplete().thenReturn(true);
    }
}
