package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.traffic.Answer;
import dev.stampede.contracts.traffic.TrafficReport;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ControlRoomTest extends SellingSeckill {

    @Test
    void theBacklogIsKnownWhileOrderDoesNotAnswer() {
        long sale = createSale();
        send(purchase(sale, alice, 2), purchase(sale, bob, 1));

        ORDER.answer(503, "{}");
        try {
            ADMIN.get("/api/admin/sales/" + sale + "/audit").expect(503);
            assertThat(trafficOf(sale).path("queued").asInt()).isEqualTo(3);
            assertThat(trafficOf(sale).path("stored").asInt()).isZero();
        } finally {
            haveNoOrders();
        }
    }

    @Test
    void aGatewaysReportCountsOnceHoweverOftenItIsSent() {
        long sale = createSale();
        send(purchase(sale, alice, 1));

        for (String gateway : List.of("one", "one", "another")) {
            var report = new TrafficReport(gateway, sale, 1, Map.of(Answer.UNAVAILABLE, 5L), Map.of(0, 5L));
            SERVICE.post("/internal/traffic", List.of(report)).expect(200);
        }

        assertThat(trafficOf(sale).at("/answers/unavailable").asInt()).isEqualTo(10);
        assertThat(SERVICE.get("/internal/traffic/busy").json().asBoolean()).isTrue();
    }

    @Test
    void aRealShopCannotBeHaltedEvenIfItsSettingsAskForTheButtons() {
        SERVICE.post("/internal/faults/halt", "{}").expect(404);
    }

    private static JsonNode trafficOf(long sale) {
        return ADMIN.get("/api/admin/sales/" + sale + "/traffic").expect(200).json();
    }
}
