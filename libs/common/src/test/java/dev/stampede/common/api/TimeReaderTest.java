package dev.stampede.common.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

class TimeReaderTest {

    private static final JsonMapper JSON = JsonMapper.builder()
            .addModule(new SimpleModule().addDeserializer(Instant.class, new TimeReader()))
            .build();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2030-01-31T12:00:00Z",
                "2030-01-31T20:00:00+08:00",
                "2030-01-31T07:00:00-05:00",
                "2030-01-31T20:00:00+0800",
                "2030-01-31 20:00:00 +0800",
                " 2030-01-31T12:00Z "
            })
    void theUsualWaysToWriteATimeWithAnOffsetAreRead(String text) {
        assertThat(read("\"" + text + "\"")).isEqualTo("2030-01-31T12:00:00Z");
    }

    @Test
    void aTimeIsCutToMilliseconds() {
        assertThat(read("\"2030-01-31T12:00:00.123999Z\"")).isEqualTo("2030-01-31T12:00:00.123Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"\"2030-01-31T12:00:00\"", "\"2030-01-31\"", "\"2030-02-30T12:00:00Z\"", "\"\"", "1900000000"})
    void aTimeThatWouldBeAGuessIsRefused(String json) {
        assertThatThrownBy(() -> read(json)).isInstanceOf(MismatchedInputException.class);
    }

    private static Instant read(String json) {
        return JSON.readValue(json, Instant.class);
    }
}
