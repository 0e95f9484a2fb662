package dev.stampede.chassis;

import static dev.stampede.chassis.SampleService.BUYER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.testkit.TestMySql;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MySqlTest {

    @Test
    void aSessionUsesUtcAndReadCommittedWhateverTheServersDefaults() {
        JsonNode session = BUYER.get("/api/mysql").expect(200).json();

        assertThat(session.path("zone").asString()).isEqualTo("+00:00");
        assertThat(session.path("isolation").asString()).isEqualTo("READ-COMMITTED");
    }

    @Test
    void anOutageIsA503ThatEndsWithoutARestart() {
        BUYER.get("/api/mysql").expect(200);
        TestMySql.SHARED.kill();
        try {
            BUYER.get("/api/mysql").expectProblem(503, "unavailable", "database");
        } finally {
            TestMySql.SHARED.start();
        }

        await().untilAsserted(() -> BUYER.get("/api/mysql").expect(200));
    }
}
