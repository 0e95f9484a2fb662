package dev.stampede.cli.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** One page with no script and no other file. All of its text is the benchmark's own. */
final class HtmlReport {
    private HtmlReport() {}

    static String of(String method, List<Figure> figures) {
        String rows = figures.stream()
                .map(it -> "<tr><th>%s<td>%s<td>%s<td>%s".formatted(it.name(), it.value(), it.range(), it.ratio()))
                .collect(Collectors.joining("\n"));
        return """
                <!doctype html>
                <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
                <title>Stampede benchmark</title>
                <style>
                  body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; color: #1d2639; font: 16px/1.5 system-ui }
                  svg { width: 100%%; font-size: 13px } rect { fill: #ef5b4c } line { stroke: #1d2639; stroke-width: 2 }
                  table { width: 100%%; border-collapse: collapse } th { font-weight: 400; text-align: left }
                  th, td { padding: .3rem .5rem; border-top: 1px solid #e4ded3 } td { text-align: right }
                </style>
                <h1>Stampede benchmark</h1>
                <p>%s A bar is the median, and its line the range.
                <h2>Requests a second</h2>
                %s
                <h2>Processor time of an accepted and stored purchase</h2>
                %s
                <h2>Every figure</h2>
                <table>%s</table>
                """.formatted(method, chart(figures, Figure.RATE), chart(figures, "µs"), rows);
    }

    private static String chart(List<Figure> all, String unit) {
        var figures = all.stream().filter(figure -> figure.unit().equals(unit)).toList();
        double scale = 480 / figures.stream().mapToDouble(Figure::most).max().orElseThrow();
        var svg = new StringBuilder("<svg viewBox='0 0 880 %d' role='img'>".formatted(30 * figures.size()));
        for (int i = 0; i < figures.size(); i++) {
            Figure figure = figures.get(i);
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <g transform="translate(300 %d)"><text x="-10" y="16" text-anchor="end">%s</text>
                    <rect width="%.1f" height="22" rx="3"/><line x1="%.1f" x2="%.1f" y1="11" y2="11"/>
                    <text x="%.1f" y="16">%s</text></g>
                    """,
                    30 * i,
                    figure.name(),
                    scale * figure.median(),
                    scale * figure.least(),
                    scale * figure.most(),
                    scale * figure.most() + 8,
                    figure.value()));
        }
        return svg + "</svg>";
    }
}
