package dev.stampede.e2e.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.CLI;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.stampede.testkit.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The headless browser that the tests share: the program that CHROMIUM names, or else Playwright's own download. */
final class Chromium {
    static final Duration PATIENCE = Duration.ofSeconds(60);
    static final Browser SHARED = launch();

    private Chromium() {}

    private static Browser launch() {
        var options = new BrowserType.LaunchOptions();
        String program = System.getenv().getOrDefault("CHROMIUM", "");
        if (program.isEmpty()) {
            download();
        } else {
            options.setExecutablePath(Path.of(program));
        }
        PlaywrightAssertions.setDefaultAssertionTimeout((double) PATIENCE.toMillis());
        // Left to itself, it would download three browsers.
        var playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        return playwright.chromium().launch(options);
    }

    private static void download() {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = System.getProperty("java.class.path");
        var installer = new Program(
                "chromium-download",
                List.of(java, "-cp", classes, CLI.class.getName(), "install", "--only-shell", "chromium"));
        assertThat(installer.run())
                .as(() -> "Install Chromium, or name it in CHROMIUM. Downloading it failed:\n" + installer.log())
                .isZero();
    }
}
