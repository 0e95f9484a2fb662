package dev.stampede.order.payment;

import dev.stampede.order.provider.ProviderFailure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Exponential backoff for the poller. The pause doubles with each bad round, and one good round ends it. */
final class Backoff {

    private static final Duration FIRST = Duration.ofMillis(250);
    private static final Duration LONGEST = Duration.ofSeconds(4);

    private Duration pause = Duration.ZERO;

    /** A round is bad if any call was throttled or none was answered. A refusal concerns only one payment, so it does not count. */
    void afterRound(int size, List<ProviderFailure> failures) {
        var kinds = failures.stream().map(ProviderFailure::kind).toList();
        boolean bad = kinds.contains(ProviderFailure.Kind.THROTTLED)
                || Collections.frequency(kinds, ProviderFailure.Kind.UNKNOWN) == size;
        pause = !bad
                ? Duration.ZERO
                : pause.isZero() ? FIRST : Collections.min(List.of(pause.multipliedBy(2), LONGEST));
    }

    Duration pause() {
        return pause;
    }

    /** True after two bad rounds in a row. The poller then checks one payment at a time, until one succeeds. */
    boolean isOutage() {
        return pause.compareTo(FIRST) > 0;
    }
}
