package dev.stampede.order.payment;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PollingScheduleTest {
    private static final Instant START = Instant.EPOCH;

    @Test
    void anUnpaidCodeIsCheckedLessOftenAsItAgesAndAtItsDeadline() {
        Instant payBy = START.plusSeconds(200);

        assertThat(checks(now -> PollingSchedule.forPayment(now, START, payBy), 15))
                .map(Duration::toSeconds)
                .containsExactly(5L, 10L, 15L, 20L, 26L, 35L, 47L, 63L, 84L, 112L, 149L, 194L, 200L, 245L, 290L);
    }

    @Test
    void aRefundIsCheckedOnWeChatPaysSchedule() {
        assertThat(checks(now -> PollingSchedule.forRefund(now, START), 10))
                .map(Duration::toMinutes)
                .containsExactly(1L, 2L, 3L, 4L, 5L, 10L, 20L, 40L, 70L, 100L);
    }

    private static Stream<Duration> checks(UnaryOperator<Instant> next, int count) {
        return Stream.iterate(START, next).skip(1).limit(count).map(time -> Duration.between(START, time));
    }
}
