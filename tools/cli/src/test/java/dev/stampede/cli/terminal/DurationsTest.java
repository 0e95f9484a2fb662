package dev.stampede.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({"30s, 30000", "' 30 S ', 30000", "250ms, 250", "1.5 min, 90000", "1m30s, 90000", "2sec, 2000"})
    void aTimeIsReadAsPeopleTypeIt(String text, long millis) {
        assertThat(Durations.parse("--flag", text)).hasMillis(millis);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "30", "-5s", "5 days", "1,5s", "s", "99999999999999999999s"})
    void anythingElseIsRefusedByName(String text) {
        assertThatThrownBy(() -> Durations.parse("--flag", text)).hasMessageContainingAll("--flag", "'" + text + "'");
    }
}
