package dev.stampede.cli.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import tools.jackson.databind.JsonNode;

/** Draws some fields of a run's timeline as lines in SVG. */
record TimeChart(String title, List<Series> series) {
    /** {@code field} is a component of {@link dev.stampede.cli.crowd.Timeline.Point}. */
    record Series(String label, String field, String colour) {}

    private static final int LEFT = 60;
    private static final int TOP = 10;
    private static final int WIDTH = 420;
    private static final int HEIGHT = 160;

    /** The highest value in a timeline. Charts that stand side by side share their scale, so the caller picks it. */
    double highestIn(List<JsonNode> timeline) {
        return timeline.stream()
                .flatMapToDouble(point -> series.stream()
                        .mapToDouble(line -> point.path(line.field()).asDouble(0)))
                .max()
                .orElse(0);
    }

    String draw(List<JsonNode> timeline, double highest) {
        double seconds = Math.max(0.1, timeline.getLast().path("seconds").asDouble(0));
        double valueStep = roundStep(Math.max(1, highest));
        double top = Math.max(1, Math.ceil(highest / valueStep)) * valueStep;
        String legend = series.stream()
                .map(line -> "<span style='color:%s'>■ %s</span>".formatted(line.colour(), line.label()))
                .collect(joining(" "));
        String lines =
                series.stream().map(line -> line(line, timeline, seconds, top)).collect(joining());
        return """
                <figure><figcaption><b>%1$s</b><br>%2$s</figcaption>
                <svg viewBox='0 0 500 200' role='img' aria-label='%1$s'>%3$s%4$s%5$s</svg></figure>
                """.formatted(title, legend, valueAxis(top, valueStep), timeAxis(seconds), lines);
    }

    private static String valueAxis(double top, double step) {
        return ticks(top, step)
                .mapToObj(value -> String.format(
                        Locale.ROOT,
                        "<path d='M%d %.1fh%d' stroke='#e4ded3'/><text x='%d' y='%.1f' text-anchor='end'>%s</text>",
                        LEFT,
                        y(value, top),
                        WIDTH,
                        LEFT - 6,
                        y(value, top) + 4,
                        Html.number(value)))
                .collect(joining());
    }

    private static String timeAxis(double seconds) {
        return ticks(seconds, roundStep(seconds))
                .mapToObj(time -> String.format(
                        Locale.ROOT,
                        "<text x='%.1f' y='%d' text-anchor='middle'>%s s</text>",
                        x(time, seconds),
                        TOP + HEIGHT + 20,
                        Html.number(time)))
                .collect(joining());
    }

    private static String line(Series line, List<JsonNode> timeline, double seconds, double top) {
        String points = timeline.stream()
                .filter(point -> point.path(line.field()).isNumber())
                .map(point -> String.format(
                        Locale.ROOT,
                        "%.1f,%.1f",
                        x(point.path("seconds").asDouble(0), seconds),
                        y(point.path(line.field()).asDouble(), top)))
                .collect(joining(" "));
        // A line needs two points. Repeating the first makes a run of one interval show as a dot.
        String firstPoint = points.isEmpty() ? "" : points.split(" ", 2)[0] + " ";
        return "<polyline points='%s' fill='none' stroke='%s' stroke-width='2' stroke-linecap='round' stroke-linejoin='round'/>"
                .formatted(firstPoint + points, line.colour());
    }

    private static DoubleStream ticks(double end, double step) {
        return DoubleStream.iterate(0, value -> value <= end + step / 100, value -> value + step);
    }

    /** 1, 2 or 5 times a power of ten, so that an axis up to {@code end} has at most five steps. */
    private static double roundStep(double end) {
        double power = Math.pow(10, Math.floor(Math.log10(end / 5)));
        return DoubleStream.of(power, 2 * power, 5 * power)
                .filter(step -> end / step <= 5)
                .findFirst()
                .orElse(10 * power);
    }

    private static double x(double time, double seconds) {
        return LEFT + WIDTH * time / seconds;
    }

    private static double y(double value, double top) {
        return TOP + HEIGHT * (1 - value / top);
    }
}
