package dev.stampede.cli.rush;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Runs a task for each item, on a fixed number of threads. Unlike {@code Gatherers.mapConcurrent}, a slow item holds up no other. */
final class Concurrently {
    private Concurrently() {}

    static <T, R> List<R> map(List<T> items, int threads, Function<T, R> task) {
        try (var pool = Executors.newFixedThreadPool(threads, Thread.ofVirtual().factory())) {
            var started = items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> task.apply(item), pool))
                    .toList();
            return started.stream().map(CompletableFuture::join).toList();
        }
    }
}
