package dev.stampede.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Each setting that the manual lists can be given in the environment, to both start commands. */
class SettingsTest {
    private static final Pattern TABLE_ROW = Pattern.compile("(?m)^\\| `([a-z]+\\.[a-z.-]+|STAMPEDE_[A-Z_]+)` \\|");

    private final List<String> variables = TABLE_ROW
            .matcher(read("docs/settings.md") + read("docs/catalog.md"))
            .results()
            .map(row -> row.group(1).toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"))
            .toList();

    @Test
    void composePassesEachOn() {
        assertThat(variables).contains("STAMPEDE_CORES", "SECKILL_PURCHASE_MAX_BACKLOG");
        String compose = read("compose.yaml");
        assertThat(variables).allMatch(variable -> compose.contains(" " + variable + ":\n"));
    }

    @Test
    void theLauncherPassesEachOn() {
        String script = "source \"$0\"; for name in \"${services[@]}\" mysql redis; do settings_of $name; done";
        String settings = Repository.ROOT.resolve("infra/launcher/settings.sh").toString();
        var launcher = new Program("settings", List.of("bash", "-c", script, settings)).with("ORDER_ID", "1");
        variables.forEach(variable -> launcher.with(variable, "1"));

        launcher.runToSuccess();

        assertThat(launcher.log().lines())
                .containsAll(
                        variables.stream().map(name -> "export " + name + "=1").toList())
                .doesNotContain("export ORDER_ID=1");
    }

    private static String read(String path) {
        return contentOf(Repository.ROOT.resolve(path).toFile(), UTF_8);
    }
}
