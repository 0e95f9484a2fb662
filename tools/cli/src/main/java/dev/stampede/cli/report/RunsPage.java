package dev.stampede.cli.report;

import static java.util.stream.Collectors.joining;

import dev.stampede.cli.report.TimeChart.Series;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Shows one run, or two side by side: a table of their figures, then rate, latency and backlog over time. */
public final class RunsPage {
    private static final String RED = "#d9402f";
    private static final String GREEN = "#1b8a5a";
    private static final String BLUE = "#2563eb";
    private static final String GREY = "#6b7280";

    private static final List<TimeChart> CHARTS = List.of(
            new TimeChart(
                    "Rate per second",
                    List.of(
                            new Series("sold out", "soldOut", GREY),
                            new Series("failed", "failed", RED),
                            new Series("stored", "persisted", BLUE),
                            new Series("accepted", "accepted", GREEN))),
            new TimeChart(
                    "Latency in ms",
                    List.of(new Series("p50", "p50Millis", BLUE), new Series("p99", "p99Millis", RED))),
            new TimeChart("Backlog", List.of(new Series("accepted, not yet stored", "backlog", BLUE))));

    /** A row of the table. {@code pointer} is where its value is in a run's JSON. */
    private record Row(String label, String pointer) {}

    private static final List<Row> ROWS = List.of(
            new Row("Audit and own check hold", "/ok"),
            new Row("Limit per second", "/limit/perSecond"),
            new Row("Limit: allowed p99, ms", "/limit/p99Millis"),
            new Row("Above the limit: what failed", "/limit/reason"),
            new Row("Above the limit: busiest process", "/limit/bottleneck"),
            new Row("Sold-out answers per second", "/soldOut/perSecond"),
            new Row("Accepted purchases per second", "/accepted/perSecond"),
            new Row("Orders persisted per second", "/persisted/perSecond"),
            new Row("Latency p50, ms", "/latencyMillis/p50"),
            new Row("Latency p99, ms", "/latencyMillis/p99"),
            new Row("Latency p99.9, ms", "/latencyMillis/p999"),
            new Row("Longest wait for an order, ms", "/longestWaitForOrderMillis"),
            new Row("Generator: µs per request", "/generator/cpuMicrosPerRequest"),
            new Row("Sold-out answers", "/soldOut/count"),
            new Row("Accepted purchases", "/accepted/count"),
            new Row("Buyers", "/plan/buyers"),
            new Row("Sales", "/plan/sales"),
            new Row("Stock of each", "/plan/stock"),
            new Row("Connections", "/plan/connections"),
            new Row("Planned rate", "/plan/rate"),
            new Row("Planned seconds", "/plan/steady/seconds"));

    private RunsPage() {}

    public static String of(List<Run> runs) {
        return Html.page("Stampede load test", table(runs) + charts(runs));
    }

    /** A column for each run. The charts of a row have the same scale of values. */
    public static String charts(List<Run> runs) {
        return runs.stream()
                .map(run -> "<section>" + Html.element("h2", run.name()) + column(run, runs) + "</section>")
                .collect(joining("\n", "<div class='columns'>", "</div>"));
    }

    private static String table(List<Run> runs) {
        List<String> header = new ArrayList<>(List.of("Figure"));
        runs.forEach(run -> header.add(run.name()));
        if (runs.size() == 2) {
            header.add("Ratio");
        }
        List<List<String>> rows = new ArrayList<>();
        for (Row row : ROWS) {
            List<JsonNode> values =
                    runs.stream().map(run -> run.json().at(row.pointer())).toList();
            if (values.stream().allMatch(value -> value.isMissingNode() || value.isNull())) {
                continue;
            }
            List<String> cells = new ArrayList<>(List.of(row.label()));
            values.forEach(value -> cells.add(cell(value)));
            if (runs.size() == 2) {
                cells.add(ratio(values.getFirst(), values.getLast()));
            }
            rows.add(cells);
        }
        return Html.table(header, rows);
    }

    private static String cell(JsonNode value) {
        if (value.isBoolean()) {
            return value.asBoolean() ? "yes" : "NO";
        }
        return value.isNumber() ? Html.number(value.asDouble()) : value.stringValue("–");
    }

    private static String ratio(JsonNode earlier, JsonNode later) {
        return earlier.isNumber() && later.isNumber() && earlier.asDouble() > 0
                ? Html.number(later.asDouble() / earlier.asDouble()) + " ×"
                : "";
    }

    private static String column(Run run, List<Run> all) {
        List<JsonNode> timeline = run.list("timeline");
        if (timeline.isEmpty()) {
            return Html.element("p", "This run has no timeline.");
        }
        var html = new StringBuilder();
        for (TimeChart chart : CHARTS) {
            double highest = all.stream()
                    .mapToDouble(any -> chart.highestIn(any.list("timeline")))
                    .max()
                    .orElse(0);
            html.append(chart.draw(timeline, highest));
        }
        run.list("notes").forEach(note -> html.append(Html.element("p", cell(note))));
        run.json().at("/check/problems").forEach(problem -> html.append(Html.element("p", cell(problem))));
        return html
                + listTable(run.list("processes"), List.of("Process", "Cores in use"), List.of("name", "cores"))
                + listTable(
                        run.list("steps"),
                        List.of("Rate tried", "p99, ms", "Stored within, ms", "Busiest", "What failed"),
                        List.of("perSecond", "p99Millis", "longestWaitForOrderMillis", "busiest", "shortfall"));
    }

    private static String listTable(List<JsonNode> items, List<String> header, List<String> fields) {
        var rows = items.stream()
                .map(item ->
                        fields.stream().map(field -> cell(item.path(field))).toList())
                .toList();
        return rows.isEmpty() ? "" : Html.table(header, rows);
    }
}
