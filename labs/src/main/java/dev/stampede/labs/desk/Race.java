package dev.stampede.labs.desk;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Threads that meet at the worst moment, so that a race happens every time. */
public final class Race {
    private Race() {}

    /**
     * Runs so many at once, and counts those that return true. A runner that calls its argument waits there until all
     * the others have called it too, or have finished.
     */
    public static int winners(int runners, Predicate<Runnable> runner) {
        var meeting = new Phaser(runners);
        Supplier<Boolean> run = () -> {
            try {
                meeting.arriveAndAwaitAdvance();
                return runner.test(meeting::arriveAndAwaitAdvance);
            } finally {
                meeting.arriveAndDeregister();
            }
        };
        var runs = Stream.generate(() -> CompletableFuture.supplyAsync(run, Thread::startVirtualThread))
                .limit(runners)
                .toList();
        return (int) runs.stream().filter(CompletableFuture::join).count();
    }

    /** Starts something beside the caller. */
    public static CompletableFuture<Void> meanwhile(Runnable work) {
        return CompletableFuture.runAsync(work, Thread::startVirtualThread);
    }

    /** Waits for a condition. One that throws, as a server does while it starts, does not hold yet. */
    public static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .ignoreExceptions()
                .until(condition);
    }
}
