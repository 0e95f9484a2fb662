package dev.stampede.order.payment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.ProviderFailure.Kind;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BackoffTest {

    private final Backoff backoff = new Backoff();

    @Test
    void thePauseDoublesUpToABoundAndOneGoodRoundEndsIt() {
        assertThat(Stream.generate(() -> after(2, Kind.UNKNOWN, Kind.UNKNOWN)).limit(6))
                .containsExactly(250L, 500L, 1000L, 2000L, 4000L, 4000L);
        assertThat(backoff.isOutage()).isTrue();

        assertThat(after(1)).isZero();
        assertThat(backoff.isOutage()).isFalse();
    }

    @Test
    void oneThrottledCallIsEnough() {
        assertThat(after(50, Kind.THROTTLED)).isEqualTo(250);
    }

    @Test
    void onePaymentsTroubleSlowsNoOther() {
        assertThat(after(1, Kind.REFUSED)).isZero();
        assertThat(after(2, Kind.UNKNOWN)).isZero();
    }

    private long after(int size, Kind... failures) {
        backoff.afterRound(
                size,
                Stream.of(failures)
                        .map(kind -> new ProviderFailure(kind, ErrorCode.PROVIDER_UNREACHABLE.with()))
                        .toList());
        return backoff.pause().toMillis();
    }
}
