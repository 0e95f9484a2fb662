package dev.stampede.labs.support;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes threads wait for each other at the worst moment, so that a race happens every time. */
public final class Race {
    private Race() {}

    /**
     * Runs {@code runners} threads at once, and counts those that return true. Each gets a barrier: running it waits
     * until all the other threads have run it too, or have finished.
     */
    public static int winners(int runners, Predicate<Runnable> runner) {
        var barrier = new Phaser(runners);
        Supplier<Boolean> run = () -> {
            try {
                barrier.arriveAndAwaitAdvance();
                return runner.test(barrier::arriveAndAwaitAdvance);
            } finally {
                barrier.arriveAndDeregister();
            }
        };
        var runs = Stream.generate(() -> CompletableFuture.supplyAsync(run, Thread::startVirtualThread))
                .limit(runners)
                .toList();
        return (int) runs.stream().filter(CompletableFuture::join).count();
    }

    /** Runs work on another thread. */
    public static CompletableFuture<Void> inBackground(Runnable work) {
        return CompletableFuture.runAsync(work, Thread::startVirtualThread);
    }

    /** Waits for a condition. An exception, such as from a server that is still starting, counts as false. */
    public static void waitUntil(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .ignoreExceptions()
                .until(condition);
    }
}
