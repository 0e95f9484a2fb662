package dev.stampede.gateway.proxy;

import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultRouteTest {

    @ParameterizedTest
    @CsvSource({
        "stampede.demo, true, 202",
        "stampede.demo, false, 404",
        "stampede.mysql.url, mysql://db.example.com, 404"
    })
    void onlyADemoOnItsOwnServersPassesAFaultOn(String setting, String value, int status) {
        var admin = new TestClient(Workspace.freePort()).withToken(TestTokens.admin(1));
        try (var services = new StubService()) {
            String nobodyIsBlocked = Json.write(new BlockList(0, Set.of(), Map.of()));
            services.answer(request ->
                    new StubService.Response(request.uri().contains("/faults/") ? 202 : 200, nobodyIsBlocked));
            var settings = new HashMap<String, Object>(Map.of(
                    "stampede.demo",
                    true,
                    "stampede.fault-buttons",
                    true,
                    "stampede.services.crowd",
                    services.address()));
            settings.put(setting, value);
            try (var _ = TestGateway.start(admin.port(), services.address().toString(), settings)) {
                // Until it has read the list of blocked accounts, the gateway serves no signed-in request.
                await().untilAsserted(() ->
                        admin.post("/api/admin/faults/kill-order", "").expect(status));
            }
        }
    }
}
