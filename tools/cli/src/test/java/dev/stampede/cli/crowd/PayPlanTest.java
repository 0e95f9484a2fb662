package dev.stampede.cli.crowd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PayPlanTest {
    @ParameterizedTest
    @ValueSource(strings = {"0.8", ".8", "0,8", "80%", "80,0%"})
    void aShareIsReadAsPeopleWriteIt(String text) {
        assertThat(PayPlan.of(text, null, 1).share()).isEqualByComparingTo("0.8");
    }

    @ParameterizedTest
    @CsvSource({"0, 9, 0", "1, 9, 9", "0.8, 1000, 800", "0.5, 3, 2", "0.1, 4, 0", "0.58, 25, 15"})
    void theRoundedShareOfTheWinnersPays(String share, int winners, int payers) {
        // Planned for one winner, since units that are sold again bring more than were planned.
        PayPlan plan = PayPlan.of(share, null, 1);

        assertThat(IntStream.rangeClosed(1, winners).filter(plan::pays).count()).isEqualTo(payers);
    }

    @ParameterizedTest
    @CsvSource({"0, 1000, 15", "0.8, 1000, 55", "1, 10000, 515"})
    void theTimeToPayGrowsWithThePayers(String share, int winners, int seconds) {
        assertThat(PayPlan.of(share, null, winners).withinSeconds()).isEqualTo(seconds);
    }
}
