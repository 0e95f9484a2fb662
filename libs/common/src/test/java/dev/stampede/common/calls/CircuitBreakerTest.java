package dev.stampede.common.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CircuitBreakerTest {
    private final Exception cause = new IOException("Connection refused");

    @Test
    void aBreakerWithAPauseIsClosedUntilAFailure() {
        var breaker = CircuitBreaker.withPause(getClass(), Duration.ofHours(1));
        assertThat(breaker.isOpen()).isFalse();

        breaker.open("Going without", cause);

        assertThat(breaker.isOpen()).isTrue();
    }

    @Test
    void itClosesByItselfAfterThePause() {
        var breaker = CircuitBreaker.withPause(getClass(), Duration.ofMillis(1));

        breaker.open("Going without", cause);

        await().until(() -> !breaker.isOpen());
    }

    @Test
    void aBreakerWithAProbeIsOpenUntilItsOwnerClosesIt() {
        var breaker = CircuitBreaker.withProbe(getClass());
        assertThat(breaker.isOpen()).isTrue();

        breaker.close();
        assertThat(breaker.isOpen()).isFalse();

        breaker.open("Going without", cause);
        assertThat(breaker.isOpen()).isTrue();
    }
}
