package dev.stampede.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.crowd.Plan;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineRunTest {
    @ParameterizedTest
    @CsvSource({"20000, 30, , 78", "100000, 10, , 91", "100000, 9999, , 3000", "100000, 10, 7, 7"})
    void theTimeToJoinGrowsWithTheRaceAndTheBuyersUnlessGiven(int buyers, int race, Integer given, int seconds) {
        var plan = Plan.once(new Plan.Size(buyers, 1, "counter", 64, true), 1000, null);

        assertThat(new LineRun(plan, 0, given).startsIn(Duration.ofSeconds(race)))
                .hasSeconds(seconds);
    }
}
