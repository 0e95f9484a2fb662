package dev.stampede.cli.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** The page's frame, and the parts that every report has. A parameter is plain text unless its name ends in Html. */
public final class Html {
    private static final String STYLE = """
            body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem; color: #1d2639; font: 16px/1.5 system-ui }
            table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
            th, td { padding: .3rem .5rem; border-bottom: 1px solid #e4ded3; text-align: right }
            th:first-child, td:first-child { text-align: left }
            .columns { display: flex; flex-wrap: wrap; gap: 0 2rem } .columns > * { flex: 1 1 22rem; min-width: 0 }
            figure { margin: 1rem 0; max-width: 44rem } figcaption span { margin-right: .8rem; white-space: nowrap }
            svg { width: 100%; font-size: 13px } h2, th, li { overflow-wrap: anywhere }
            """;

    private Html() {}

    public static String page(String title, String bodyHtml) {
        return page("en", title, bodyHtml);
    }

    public static String page(String language, String title, String bodyHtml) {
        return """
                <!doctype html>
                <html lang="%4$s"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
                <title>%1$s</title><link rel="icon" href="data:,">
                <style>%2$s</style>
                <h1>%1$s</h1>
                %3$s
                """.formatted(escape(title), STYLE, bodyHtml, language);
    }

    public static String element(String tag, String text) {
        return "<%1$s>%2$s</%1$s>".formatted(tag, escape(text));
    }

    public static String table(List<String> header, List<List<String>> rows) {
        return "<table>" + row("th", header)
                + rows.stream().map(cells -> row("td", cells)).collect(joining()) + "</table>";
    }

    public static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    /** With two decimals if it is small and has any. */
    public static String number(double value) {
        return String.format(Locale.ROOT, value < 10 && value != Math.rint(value) ? "%.2f" : "%,.0f", value);
    }

    private static String row(String cellTag, List<String> cells) {
        return cells.stream().map(cell -> element(cellTag, cell)).collect(joining("", "<tr>", "</tr>\n"));
    }
}
