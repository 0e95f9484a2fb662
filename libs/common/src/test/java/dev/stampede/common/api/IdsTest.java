package dev.stampede.common.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdsTest {

    @Test
    void timeIdsMadeTogetherAreWellFormedAndDistinct() {
        assertThat(Stream.generate(Ids::newTimeId).limit(10_000).distinct())
                .hasSize(10_000)
                .allMatch(Ids::isTimeId);
    }

    @Test
    void aTimeIdStartsWithItsMillisecondSoThatIdsSortByAge() {
        long before = System.currentTimeMillis();
        String id = Ids.newTimeId();

        assertThat(HexFormat.fromHexDigitsToLong(id, 0, 12)).isBetween(before, System.currentTimeMillis());
    }

    @Test
    void aTimeIdIsExactly28LowerCaseHexDigits() {
        assertThat(Stream.of("a".repeat(27), "a".repeat(29), "A".repeat(28), "g".repeat(28), "a".repeat(28) + "\n"))
                .noneMatch(Ids::isTimeId);
    }

    @Test
    void aRowNumberHasUpTo18Digits() {
        assertThat(Ids.number("sale", "7")).isEqualTo(7);
        assertThat(Ids.number("sale", "9".repeat(18))).isEqualTo(999_999_999_999_999_999L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "+1", "1.0", " 1", "1e3", "１", "9999999999999999999"})
    void aMalformedRowNumberIsNotFound(String text) {
        assertThatThrownBy(() -> Ids.number("sale", text))
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        refusal -> assertThat(refusal.problem()).isEqualTo(ErrorCode.UNKNOWN_ID.problem("sale", text)));
    }
}
