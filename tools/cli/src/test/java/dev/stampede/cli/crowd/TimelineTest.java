package dev.stampede.cli.crowd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.http.Reply;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private final Timeline timeline = new Timeline(0);

    @Test
    void theBacklogIsWhatWasAcceptedAndIsNotYetStored() {
        acceptedAt(10);
        acceptedAt(20);
        timeline.recordOrder(nanos(130));
        timeline.recordOrder(nanos(400));

        assertThat(timeline.points()).extracting(Timeline.Point::backlog).containsExactly(2L, 1L, 1L, 0L);
        assertThat(timeline.points().getFirst().accepted()).isEqualTo(16);
        assertThat(timeline.points().getLast().p99Millis()).isNull();
    }

    @Test
    void aLongRunHasFewPointsAndLosesNoPurchase() {
        for (int millis = 0; millis < 3_200_000; millis += 100) {
            acceptedAt(millis);
        }

        assertThat(timeline.points())
                .hasSize(200)
                .extracting(Timeline.Point::accepted)
                .containsOnly(10L);
        assertThat(timeline.points().getLast().backlog()).isEqualTo(32_000);
    }

    private void acceptedAt(long millis) {

        long time = nanos(millis);
        timeline.recordPurchase(new Purchase(0, Reply.of(202, null, new byte[0]), 1, time, time, time));
    }

    private static long nanos(long millis) {
        return Duration.ofMillis(millis).toNanos();
    }
}
