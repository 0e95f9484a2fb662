package dev.stampede.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each setting of the manual is in a list in {@code infra/settings}, and so reaches its process. That compose reads the
 * same lists is tested by {@code infra/test-services}.
 */
class SettingsTest {
    private static final Pattern TABLE_ROW = Pattern.compile("(?m)^\\| `([a-z]+\\.[a-z.-]+|STAMPEDE_[A-Z_]+)` \\|");

    private final List<String> variables = TABLE_ROW
            .matcher(read("docs/settings.md") + read("docs/catalog.md"))
            .results()
            .map(row -> row.group(1).toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"))
            .toList();

    @Test
    void eachIsInOneOfTheLists() throws IOException {
        assertThat(variables).contains("STAMPEDE_CORES", "SECKILL_PURCHASE_MAX_BACKLOG");
        try (var lists = Files.list(Repository.ROOT.resolve("infra/settings"))) {
            assertThat(lists.flatMap(list -> read(list.toString()).lines())).containsAll(variables);
        }
    }

    @Test
    void theLauncherPassesEachOn() {
        var launcher = launcher(
                        "for name in ${services[*]}; do service_script $name-1; done; mysql_script; redis_script redis")
                .with("ORDER_ID", "1");
        variables.forEach(variable -> launcher.with(variable, "1"));

        launcher.runToSuccess();

        assertThat(launcher.log().lines())
                .containsAll(
                        variables.stream().map(name -> "export " + name + "=1").toList())
                .doesNotContain("export ORDER_ID=1");
    }

    @ParameterizedTest
    @CsvSource({
        "STAMPEDE_ADMIN_PASSWORD, auth",
        "STAMPEDE_DEMO_PASSWORD, auth",
        "STAMPEDE_WECHAT_PRIVATE_KEY, order",
        "STAMPEDE_WECHAT_API_V3_KEY, order",
        "STAMPEDE_MISSPELT_PASSWORD, ''"
    })
    void aSecretReachesOnlyTheServiceThatNeedsIt(String variable, String service) {
        var launcher = launcher(
                        "for name in ${services[*]}; do [[ $(service_script $name-1) != *my-own-words* ]] || echo $name; done")
                .with(variable, "my-own-words");

        launcher.runToSuccess();

        assertThat(launcher.log().strip()).isEqualTo(service);
    }

    /** Runs bash code with the launcher's functions. Those that end in "_script" print what a process is started with. */
    private static Program launcher(String code) {
        String script = "source \"$0\" help >/dev/null; STAMPEDE_BIND=127.0.0.1; use_replicas 1; " + code;
        String launcher = Repository.ROOT.resolve("stampede").toString();
        return new Program("settings-" + UUID.randomUUID(), List.of("bash", "-c", script, launcher))
                .with("STAMPEDE_HOME", Workspace.folder("settings").toString());
    }

    private static String read(String path) {
        return contentOf(Repository.ROOT.resolve(path).toFile(), UTF_8);
    }
}
