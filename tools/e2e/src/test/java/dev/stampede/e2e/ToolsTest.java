package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Jars;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Sandbox;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.Workspace;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a newcomer uses first: the load tool and the API's description. */
class ToolsTest {

    private final Shop shop = Shop.SHARED;

    @Test
    void theLoadToolSellsExactlyTheStockAndWorksASecondTime() {
        for (String run : List.of("first", "second")) {
            Program load = load(run, "--buyers 1000 --stock 100");

            assertThat(load.run()).as(load::log).isZero();

            Sale sale = Sale.latest();
            assertThat(sale.liveOrders("buyer_id")).hasSize(100).doesNotHaveDuplicates();
            assertThat(load.log()).contains("accepted 100, sold_out 900", "sale " + sale.id() + " holds");
        }
    }

    @Test
    void theLoadToolHasAShareOfWinnersPayAndTheRestExpire() {
        Program load = load("paying", "--buyers 100 --stock 20 --pay 0.8 --pay-within 10");

        assertThat(load.run()).as(load::log).isZero();
        assertThat(Sale.latest().liveOrders("status")).hasSize(16).containsOnly("PAID");
        assertThat(load.log()).contains("16 paid", "4 expired", "16 of 16 payments checked");
    }

    @Test
    void aSteadyRunStoresEveryPurchaseAndNamesTheBusyProcesses() {
        Program load = load("steady", "--buyers 100 --duration 4s --rate 100 --connections 20");

        assertThat(load.run()).as(load::log).isZero();
        List<String> buyers = Sale.latest().liveOrders("buyer_id");
        assertThat(buyers).hasSizeGreaterThan(100);
        assertThat(load.log()).contains("accepted " + buyers.size()).containsPattern("Cores in use .*mysql");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--h5"})
    void theMerchantCheckOpensAndClosesAOneFenTrade(String flag) {
        Program check = cli("check" + flag, "check-merchant", flag);

        assertThat(check.run()).as(check::log).isZero();
        String number = Pattern.compile("chk\\w+")
                .matcher(check.log())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        assertThat(shop.anonymous().get("/sandbox/transactions/" + number).text("tradeState"))
                .isEqualTo("CLOSED");
    }

    @Test
    void theMerchantCheckNamesTheStepThatFails() {
        Sandbox.faults(Map.of("errorRate", 1, "errorCalls", "close"));
        try {
            Program check = cli("check-failing", "check-merchant", "");

            assertThat(check.run()).as(check::log).isEqualTo(1);
            assertThat(check.log()).containsPattern("query +ok").containsPattern("close +FAILED.*SYSTEM_ERROR");
        } finally {
            Sandbox.faults(Map.of());
        }
    }

    @Test
    void onlyAnAdminSeesHowBusyEachProcessIs() {
        shop.anonymous().get("/api/admin/usage").expect(401);
        shop.newBuyer().get("/api/admin/usage").expect(403);

        Answer usage = shop.admin().get("/api/admin/usage").expect(200);

        assertThat(usage.each("items", "name"))
                .map(name -> name.replaceAll(" .*", ""))
                .containsExactlyInAnyOrder("gateway", "seckill", "seckill", "order", "order", "redis", "mysql");
        assertThat(usage.each("items", "cores")).map(Double::valueOf).allMatch(cores -> cores >= 0);
    }

    @Test
    void theOpenApiDocumentCoversEveryServiceAndNothingInternal() {
        JsonNode api = shop.anonymous().get("/v3/api-docs").expect(200).body();

        assertThat(api.path("paths").propertyNames())
                .contains(
                        "/api/auth/login",
                        "/api/products",
                        "/api/sales/{id}/purchases",
                        "/api/orders/{id}/cancel",
                        "/api/admin/usage",
                        "/sandbox/pay")
                .noneMatch(path -> path.startsWith("/internal") || path.startsWith("/v3"));
        assertThat(api.findValuesAsString("$ref"))
                .isNotEmpty()
                .allMatch(ref -> api.at(ref.substring(1)).isObject());
        assertThat(api.findValuesAsString("operationId")).doesNotHaveDuplicates();
    }

    @Test
    void thePageToTryTheApiLoadsItsFilesFromTheGateway() {
        String page = shop.anonymous().get("/docs").expect(200).response().body();
        var files = Pattern.compile("/webjars/[^\"]+")
                .matcher(page)
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(files)
                .hasSize(2)
                .allSatisfy(file -> shop.anonymous().get(file).expect(200));
    }

    private Program load(String run, String flags) {
        return cli("load-" + run, "load", flags);
    }

    private Program cli(String name, String command, String flags) {
        String line = command + " --url " + shop.gateway(0).url() + " " + flags;
        return Jars.program("cli", name, List.of(line.strip().split(" ", -1)))
                .with("STAMPEDE_HOME", Workspace.folder("cli").toString());
    }
}
