package dev.stampede.cli.crowd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.crowd.Schedule.Stage;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void aFixedRateSpacesPurchasesEvenly() {
        Schedule schedule = Schedule.ofCount(10, 4);

        assertThat(LongStream.of(0, 1, 8).map(schedule::nanosUntilDue)).containsExactly(0L, SECOND / 4, 2 * SECOND);
    }

    @Test
    void aRampClimbsHoldsPausesAndFalls() {
        Schedule schedule = Schedule.openLoop(List.of(
                new Stage(10, 0, 100),
                new Stage(5, 100, 100),
                new Stage(10, 100, 0),
                new Stage(3, 0, 0),
                new Stage(2, 0, 10)));

        assertThat(schedule.purchases()).isEqualTo(1510);
        // Half way up, a quarter of the climb's 500 purchases are due.
        assertThat(LongStream.of(125, 500, 600, 1000, 1375, 1500).map(schedule::nanosUntilDue))
                .containsExactly(5 * SECOND, 10 * SECOND, 11 * SECOND, 15 * SECOND, 20 * SECOND, 28 * SECOND);
        assertThat(LongStream.range(0, 1510).map(schedule::nanosUntilDue)).isSorted();
    }
}
