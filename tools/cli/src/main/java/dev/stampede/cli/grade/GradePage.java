package dev.stampede.cli.grade;

import dev.stampede.cli.report.Html;
import dev.stampede.cli.terminal.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The HTML report of {@code grade}: the verdicts, and for each problem its requests as bars on a time axis. */
final class GradePage {

    private static final int WIDTH = 680;
    private static final int ROW = 42;
    private static final Map<String, String> COLOURS =
            Map.of("success", "#1b8a5a", "refusal", "#6b7280", "fault", "#d9402f");

    private GradePage() {}

    static String of(List<StageReport> stages, Texts texts) {
        var html = new StringBuilder(
                "<style>th, td { text-align: left; vertical-align: top } td:not(:last-child) { white-space: nowrap }</style>");
        html.append(Html.table(
                List.of(texts.get("report.stage"), texts.get("report.verdict"), texts.get("report.reason")),
                stages.stream()
                        .map(stage -> List.of(
                                stage.name(),
                                texts.get("verdict." + stage.verdict()).strip(),
                                stage.reason()))
                        .toList()));
        for (StageReport stage : stages) {
            for (StageReport.Problem problem : stage.problems()) {
                html.append(Html.element("h2", stage.name() + ": " + problem.what()))
                        .append(draw(problem))
                        .append(Html.element("p", texts.get("cause", problem.cause())))
                        .append(Html.element("p", texts.get("lesson", problem.lesson())));
            }
        }
        return Html.page(texts.get("language"), texts.get("report.title"), html.toString());
    }

    private static String draw(StageReport.Problem problem) {
        List<StageReport.Event> events = problem.timeline();
        if (events.isEmpty()) {
            return "";
        }
        long end = Math.max(
                1,
                events.stream().mapToLong(StageReport.Event::untilMillis).max().orElse(1));
        var rows = new ArrayList<String>();
        for (StageReport.Event event : events) {
            int top = rows.size() * ROW;
            rows.add("<text y='%d'>%s</text><rect x='%d' y='%d' width='%d' height='10' rx='2' fill='%s'/>"
                    .formatted(
                            top + 16,
                            Html.escape(event.text()),
                            event.fromMillis() * (WIDTH - 4) / end,
                            top + 22,
                            Math.max(4, (event.untilMillis() - event.fromMillis()) * (WIDTH - 4) / end),
                            COLOURS.get(event.kind())));
        }
        int axis = rows.size() * ROW;
        return """
                <figure><svg viewBox='0 0 %1$d %2$d' role='img' aria-label="%3$s">%4$s
                <path d='M0 %5$dh%1$d' stroke='#6b7280'/><text y='%6$d'>0</text><text x='%1$d' y='%6$d' text-anchor='end'>%7$d ms</text>
                </svg></figure>
                """.formatted(
                        WIDTH, axis + 22, Html.escape(problem.what()), String.join("\n", rows), axis, axis + 16, end);
    }
}
