package dev.stampede.common.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class IdlePauseTest {

    private static final Duration FOR_EVER = Duration.ofDays(1);

    private final IdlePause idle = new IdlePause();

    @Test
    void workEndsAPauseAndPreventsTheNext() {
        Thread job = Thread.ofPlatform().daemon().start(() -> {
            idle.pauseIfIdle(FOR_EVER);
            idle.pauseIfIdle(FOR_EVER);
        });
        await().until(() -> job.getState() == Thread.State.TIMED_WAITING);

        idle.markBusy();

        await().until(() -> !job.isAlive());
    }

    @Test
    void aJobWithNoMoreWorkIsIdleAgainAndItsPauseEndsByItself() {
        idle.markBusy();
        await().until(idle::isIdle);

        long start = System.nanoTime();
        idle.pauseIfIdle(Duration.ofMillis(50));

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(50));
    }
}
