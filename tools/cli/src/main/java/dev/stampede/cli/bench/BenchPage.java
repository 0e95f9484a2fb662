package dev.stampede.cli.bench;

import dev.stampede.cli.report.Html;
import dev.stampede.cli.report.Run;
import dev.stampede.cli.report.RunsPage;
import java.util.List;
import java.util.Locale;

/** The benchmark's report: its figures as bars and as a table, and two of its runs over time. */
final class BenchPage {
    private BenchPage() {}

    static String of(String method, List<Figure> figures, List<Run> runs) {
        var rows = figures.stream()
                .map(figure -> List.of(figure.name(), figure.value(), figure.range(), figure.ratio()))
                .toList();
        return Html.page(
                "Stampede benchmark",
                Html.element("p", method + " A bar is the median, and its line the range.")
                        + Html.element("h2", "Requests a second")
                        + bars(figures, Figure.RATE)
                        + Html.element("h2", "Processor time for each purchase")
                        + bars(figures, Figure.MICROS)
                        + RunsPage.charts(runs)
                        + Html.element("h2", "Every figure")
                        + Html.table(List.of("Figure", "Median", "Range", "Ratio"), rows));
    }

    private static String bars(List<Figure> all, String unit) {
        var figures = all.stream().filter(figure -> figure.unit().equals(unit)).toList();
        double scale = 480 / figures.stream().mapToDouble(Figure::most).max().orElseThrow();
        var svg = new StringBuilder("<svg viewBox='0 0 880 %d' role='img'>".formatted(30 * figures.size()));
        for (int i = 0; i < figures.size(); i++) {
            Figure figure = figures.get(i);
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <g transform="translate(300 %d)"><text x="-10" y="16" text-anchor="end">%s</text>
                    <rect width="%.1f" height="22" rx="3" fill="#ef5b4c"/>
                    <line x1="%.1f" x2="%.1f" y1="11" y2="11" stroke="#1d2639" stroke-width="2"/>
                    <text x="%.1f" y="16">%s</text></g>
                    """,
                    30 * i,
                    Html.escape(figure.name()),
                    scale * figure.median(),
                    scale * figure.least(),
                    scale * figure.most(),
                    scale * figure.most() + 8,
                    figure.value()));
        }
        return svg + "</svg>";
    }
}
