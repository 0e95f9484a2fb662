package dev.stampede.testkit;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Something that a test can start, kill and start again, on the same port and data. */
public interface Server {

    void start();

    /** As {@code kill -9} does. */
    void kill();

    boolean isAlive();

    /** For an error message. */
    String log();

    default void awaitReady(Callable<Boolean> ready) {
        await().atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofMillis(200))
                .failFast(() -> {
                    if (!isAlive()) {
                        throw new AssertionError("It died while starting:\n" + log());
                    }
                })
                .ignoreExceptions()
                .until(ready);
    }
}
