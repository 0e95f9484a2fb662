package dev.stampede.common.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.stampede.contracts.error.Problem;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

class BadInputTest {

    enum Size {
        SMALL,
        LARGE
    }

    record Line(Integer quantity) {}

    record Body(String name, Boolean gift, Size size, Instant at, List<Line> lines) {}

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"nmae": "a"}                          | nmae is not a field here. These are: [
            {"name": []}                           | name must be text.
            {"gift": "perhaps"}                    | gift must be true or false.
            {"size": "huge"}                       | size must be one of [small, large].
            {"at": "noon"}                         | at must be a time with its offset
            {"lines": true}                        | lines must be of another type.
            {"lines": [{"quantity": "two"}]}       | lines.[0].quantity must be a whole number.
            {"lines": [{"quantity": 99999999999}]} | lines.[0].quantity is out of range.
            []                                     | The body must be one JSON object.
            {} {}                                  | The body must be one JSON object.
            {"name": "a"                           | The body is not valid JSON
            """)
    void theAnswerNamesTheFaultAndNoJavaClass(String body, String detail) {
        Problem problem =
                BadInput.of(catchThrowableOfType(JacksonException.class, () -> JSON.readValue(body, Body.class)));

        assertThat(problem.status()).isEqualTo(400);
        assertThat(problem.detail()).startsWith(detail).doesNotContain("java.", "dev.stampede", "Source");
    }
}
