package dev.stampede.chassis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** How a service other than auth holds its schema to the shop's mode. */
class MySqlCheckTest {
    private final StubService auth = new StubService();
    private final Flyway flyway = Flyway.configure()
            .dataSource(
                    "jdbc:mysql://127.0.0.1:%d/stampede_seckill?sslMode=DISABLED&allowPublicKeyRetrieval=true"
                            .formatted(TestMySql.SHARED.port()),
                    "stampede_seckill",
                    Workspace.secret("seckill/mysql-password"))
            .cleanDisabled(false)
            .load();

    @BeforeEach
    void emptyTheSchema() {
        flyway.clean();
    }

    @AfterEach
    void stopAuth() {
        auth.close();
    }

    @Test
    void theFirstStartStoresTheModeAndNoStartNeedsAuth() {
        start("false");
        start("false");

        assertThatThrownBy(() -> start("true")).hasMessageContaining("can never become a demo");
        assertThat(sql("SELECT demo FROM shop_mode")).containsExactly("0");
        assertThat(auth.requests()).isEmpty();
    }

    @Test
    void aServiceThatIsToldNoModeDoesNotStart() {
        assertThatThrownBy(() -> start("")).hasStackTraceContaining("needs STAMPEDE_DEMO");
        assertThat(sql("SHOW TABLES")).isEmpty();
    }

    @Test
    void olderDataWaitsForAuthAndTakesOnlyItsMode() {
        flyway.baseline();
        auth.answer(_ -> auth.requests().size() < 2
                ? new StubService.Response(503, "{}")
                : new StubService.Response(200, "false"));

        assertThatThrownBy(() -> start("true")).hasMessageContaining("can never become a demo");
        assertThat(sql("SHOW TABLES")).doesNotContain("shop_mode");

        start("false");
        assertThat(sql("SELECT demo FROM shop_mode")).containsExactly("0");
    }

    private void start(String demo) {
        Map<String, Object> settings = Map.of(
                "stampede.demo",
                demo,
                "stampede.accept-data-loss",
                "false",
                "stampede.services.auth",
                auth.address().toString(),
                "service-credential",
                Workspace.secret("seckill/service-credential"));
        try (var service = new AnnotationConfigApplicationContext()) {
            service.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", settings));
            service.registerBean(Timeouts.class, () -> new Timeouts(Duration.ofSeconds(10), Duration.ofSeconds(10)));
            service.register(Services.class, ServiceCredential.class, ServiceClients.class, MySqlCheck.class);
            service.refresh();
            service.getBean(MySqlCheck.class).migrate(flyway);
        }
    }

    private static List<String> sql(String statement) {
        return TestMySql.SHARED.query("seckill", statement);
    }
}
