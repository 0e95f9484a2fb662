package dev.stampede.common.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestIdTest {

    @Test
    void aPlainIdOfUpTo64CharactersIsKept() {
        assertThat(RequestId.given("web-1:a_b.2")).isEqualTo("web-1:a_b.2");
        assertThat(RequestId.given("a".repeat(64))).hasSize(64);
        assertThat(RequestId.given("a".repeat(65))).isNull();
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(strings = {"two words", "two\nlines", "[a]"})
    void anIdThatWouldSpoilALogLineIsIgnored(String header) {
        assertThat(RequestId.given(header)).isNull();
    }
}
