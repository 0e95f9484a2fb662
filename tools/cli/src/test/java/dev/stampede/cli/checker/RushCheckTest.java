package dev.stampede.cli.rush;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RushResultTest {
    private static final Latencies QUICK = Latencies.of(List.of(10L));
    private static final Latencies SLOW = Latencies.of(List.of(4000L));

    @Test
    void aRushAtFourFifthsOfTheRateHolds() {
        assertThat(result(25, QUICK, Map.of(), 2000, QUICK).breaches()).isEmpty();
    }

    @Test
    void aSlowRushSlowRefusalsAndASlowOtherSaleAreOnlySlow() {
        assertThat(List.of(
                        result(26, QUICK, Map.of(), 2000, QUICK),
                        result(20, SLOW, Map.of(), 2000, QUICK),
                        result(20, QUICK, Map.of(), 2000, SLOW)))
                .allMatch(result -> result.breaches().size() == 1 && result.wasOnlySlow());
    }

    @Test
    void aWinnerWithNoCodeAndWastedPrepaysAreBreachesOnAnyMachine() {
        assertThat(List.of(
                        result(20, QUICK, Map.of("409 order_closed", 1L), 2000, QUICK),
                        result(20, QUICK, Map.of(), 2200, QUICK)))
                .allMatch(result -> !result.holds() && !result.wasOnlySlow());
    }

    /** Callers who take turns get 100 codes a second, and the rush has 2,000 winners. */
    private static RushResult result(
            double seconds, Latencies refusals, Map<String, Long> withoutCode, long prepays, Latencies otherSale) {
        var rush = new CodeRequests.Result(2000, seconds, refusals, withoutCode);
        return new RushResult(RushDrill.NAME, 100, rush, prepays, QUICK, otherSale, 0);
    }
}
