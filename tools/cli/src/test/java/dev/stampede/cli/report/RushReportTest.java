package dev.stampede.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.report.RushReport.Latencies;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RushReportTest {
    private static final Latencies QUICK = new Latencies(1, 10, 10, 10);
    private static final Latencies SLOW = new Latencies(1, 4000, 4000, 4000);

    @Test
    void aRushAtFourFifthsOfTheRateHolds() {
        JsonNode json = JsonMapper.shared().valueToTree(result(25, QUICK, Map.of(), 2000, QUICK));

        assertThat(json.path("breaches")).hasToString("[]");
        assertThat(json.path("ratio").asDouble()).isEqualTo(0.8);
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
                .allMatch(result -> !result.ok() && !result.wasOnlySlow());
    }

    /** Callers who take turns get 100 codes a second, and the rush has 2,000 winners. */
    private static RushReport result(
            double seconds, Latencies refusals, Map<String, Long> withoutCode, long prepays, Latencies otherSale) {
        var rush = new RushReport.Codes(2000, seconds, refusals, withoutCode);
        return new RushReport("payment-rush", 100, rush, prepays, QUICK, otherSale, 0);
    }
}
