package dev.stampede.common.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.contracts.error.ProblemException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotencyKeyTest {

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", "  "})
    void aMissingOrBlankHeaderIsNoKey(String header) {
        assertThat(IdempotencyKey.checked(header)).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "Two Words", "{a}:b|c,\"d\"~"})
    void aPrintableKeyIsKeptAsItIs(String header) {
        assertThat(IdempotencyKey.checked(header)).isEqualTo(header);
    }

    @Test
    void aKeyHasAtMost128Characters() {
        assertThat(IdempotencyKey.checked("k".repeat(128))).hasSize(128);
        assertRefused("k".repeat(129));
    }

    @ParameterizedTest
    @ValueSource(strings = {"订单", "a\tb", "a\nb", "a\177"})
    void anyOtherCharacterIsRefused(String header) {
        assertRefused(header);
    }

    private static void assertRefused(String header) {
        assertThatThrownBy(() -> IdempotencyKey.checked(header))
                .hasMessageContaining("Idempotency-Key")
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        refusal -> assertThat(refusal.problem().status()).isEqualTo(400));
    }
}
