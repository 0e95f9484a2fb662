package dev.stampede.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The shipped alert rules and dashboard, against a real Prometheus that scrapes this shop. */
class MonitoringTest {
    private static final Path FILES = Repository.ROOT.resolve("infra/monitoring");
    private final Shop shop = Shop.SHARED;
    private final int port = Workspace.freePort();
    private final Client api = new Client("http://127.0.0.1:" + port, null);

    @Test
    void everyQueryFindsItsMetricsAndDriftRaisesItsAlert() throws IOException {
        Sale sale = Sale.withStock(2);
        sale.order(shop.newBuyer());
        shop.redis.kill();
        shop.newBuyer().once("POST", sale.purchases(), null).expect(503);
        shop.heal();
        shop.redis.commands().hincrby(sale.key(), "available", 1);

        Program prometheus = prometheus();
        try {
            prometheus.start();
            prometheus.awaitReady(() -> api.once("GET", "/-/ready", null).status() == 200);
            var queries = new ArrayList<>(new JsonMapper()
                    .readTree(FILES.resolve("grafana/dashboards/stampede.json"))
                    .findValuesAsString("expr"));
            // An alert's own query is empty while all is well, so each of its selectors is tried.
            Pattern.compile("stampede_\\w+(\\{.*?})?")
                    .matcher(Files.readString(FILES.resolve("alerts.yml")))
                    .results()
                    .forEach(selector -> queries.add(selector.group()));
            assertThat(queries).hasSizeGreaterThan(15);

            await().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                assertThat(queries).allMatch(query -> !resultOf(query).isEmpty());
                assertThat(resultOf("ALERTS{alertstate='firing'}").findValuesAsString("alertname"))
                        .contains("SaleDrifted");
                assertThat(resultOf("ALERTS{alertname='ServiceDown'}")).isEmpty();
            });
            assertThat(api.get("/api/v1/rules").body().findValuesAsString("health"))
                    .containsOnly("ok");
        } finally {
            prometheus.kill();
            sale.close();
        }
    }

    private JsonNode resultOf(String query) {
        return api.get("/api/v1/query?query=" + URLEncoder.encode(query, UTF_8))
                .expect(200)
                .body()
                .at("/data/result");
    }

    /** With the shipped settings, but for the addresses. */
    private Program prometheus() throws IOException {
        String config = Pattern.compile("dns_sd_configs: .*names: \\[(\\w+)].*")
                .matcher(Files.readString(FILES.resolve("prometheus.yml")))
                .replaceAll(service -> shop.instancesOf(service.group(1)).stream()
                        .map(Instance::managementAddress)
                        .collect(Collectors.joining("', '", "static_configs: [{targets: ['", "']}]")));
        Path folder = Workspace.folder("prometheus");
        Files.writeString(folder.resolve("config.yml"), config.replace("5s", "2s"));
        Files.copy(FILES.resolve("alerts.yml"), folder.resolve("alerts.yml"));
        return new Program(
                "prometheus",
                List.of(
                        "prometheus",
                        "--config.file=" + folder.resolve("config.yml"),
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=127.0.0.1:" + port));
    }
}
