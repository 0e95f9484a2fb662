package dev.stampede.seckill.listing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedReadTest {

    private final AtomicInteger reads = new AtomicInteger();

    @Test
    void thoseWhoComeDuringAReadShareTheNextOne() {
        var mayFinish = new Semaphore(0);
        var shared = new SharedRead<>(() -> {
            int number = reads.incrementAndGet();
            mayFinish.acquireUninterruptibly();
            return number;
        });
        var results = new ConcurrentLinkedQueue<Integer>();
        Runnable call = () -> results.add(shared.get());
        Thread.ofPlatform().start(call);
        await().until(mayFinish::hasQueuedThreads);
        var others =
                Stream.generate(() -> Thread.ofPlatform().start(call)).limit(3).toList();
        await().until(() -> others.stream().allMatch(thread -> thread.getState() == Thread.State.BLOCKED));

        mayFinish.release(2);

        await().untilAsserted(() -> assertThat(results).containsExactlyInAnyOrder(1, 2, 2, 2));
    }

    @Test
    void aFailureIsNotKeptForLaterCallers() {
        var shared = new SharedRead<>(() -> {
            if (reads.incrementAndGet() == 1) {
                throw new IllegalStateException("Redis is away");
            }
            return "read";
        });

        assertThatThrownBy(shared::get).hasMessage("Redis is away");
        assertThat(shared.get()).isEqualTo("read");
    }
}
