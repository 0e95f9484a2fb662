package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.stampede.e2e.shop.Jars;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class LoadReportTest {
    @Test
    void theReportShowsItsChartsWithoutLoadingAnythingElse() {
        Path report = Workspace.folder("cli").resolve("report.html");
        String url = Shop.SHARED.gateway(0).url();
        Jars.program(
                        "cli",
                        "load-report",
                        List.of("load", "--url", url, "--buyers=100", "--stock=30", "--report=" + report))
                .with("STAMPEDE_HOME", Workspace.folder("cli").toString())
                .runToSuccess();

        try (Page page = Chromium.SHARED.newPage()) {
            List<String> requests = new ArrayList<>();
            page.onRequest(request -> requests.add(request.url()));
            page.navigate(report.toUri().toString());

            assertThat(page.getByRole(AriaRole.IMG)).hasCount(3);
            assertThat(page.locator("tr:has-text('Accepted purchases') td").last())
                    .hasText("30");
            var latency = page.locator("[aria-label='Latency in ms']");
            assertThat(latency).isVisible();
            assertThat(latency.locator("polyline").last()).hasAttribute("points", Pattern.compile("^[\\d., ]+$"));
            Assertions.assertThat(requests).hasSize(1);
        }
    }
}
