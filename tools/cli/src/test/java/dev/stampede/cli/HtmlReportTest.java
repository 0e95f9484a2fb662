package dev.stampede.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HtmlReportTest extends CommandTest {
    @Test
    void thePageHasRateLatencyAndBacklogAndNeedsNothingElse() throws IOException {
        String page = pageWith("");

        assertThat(page)
                .contains("aria-label='Rate per second'", "aria-label='Latency in ms'", "aria-label='Backlog'")
                .contains("<td>Accepted purchases</td><td>7</td>")
                .doesNotContain("<script", "src=", "http:", "NaN");
    }

    @Test
    void anEarlierRunStandsBesideItAsPowerShellSavesItToo() throws IOException {
        Path earlier = Files.writeString(
                home.resolve("earlier.json"),
                run("load --buyers 20 --stock 14 --json").out(),
                UTF_16);

        String page = pageWith(" --compare " + earlier);

        assertThat(page).contains("<td>Accepted purchases</td><td>14</td><td>7</td><td>0.50 ×</td>");
        assertThat(page.split("<svg", -1)).hasSize(1 + 6);
    }

    @Test
    void aRunWithoutATimelineGivesItsFiguresAndItsTextStaysText() throws IOException {
        Path earlier = Files.writeString(home.resolve("<i>.json"), """
                {"ok":true,"accepted":{"count":1000,"seconds":4.05,"perSecond":247},"limit":{"bottleneck":"<script>"}}""");

        String page = pageWith(" --compare " + earlier);

        assertThat(page)
                .contains("<td>247</td>", "This run has no timeline.", "&lt;i&gt;.json", "&lt;script&gt;")
                .doesNotContain("<script", "<i>");
    }

    private String pageWith(String flags) throws IOException {
        Path file = home.resolve("report.html");
        Result result = run("load --buyers 20 --stock 7 --report " + file + flags);
        assertThat(result.exit()).as(result.toString()).isZero();
        return Files.readString(file);
    }
}
