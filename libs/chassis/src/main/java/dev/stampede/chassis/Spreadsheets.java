package dev.stampede.chassis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** Writes CSV files for spreadsheets, in which text stays text. */
public final class Spreadsheets {

    private static final String FORMULA = "\\s*+[=+\\-@＝＋－＠].*|[\\t\\r].*";
    private static final String NUMBER_THAT_LOSES_DIGITS = "0\\d+|\\d{12,}|\\d++[eE]\\d+|\\d++\\.\\d*0";
    private static final String FORMATTED_NUMBER = String.join(
            "|",
            "[\\d.,]++ ?[%\\p{Sc}]", // 50%
            "\\p{Sc} ?[\\d.,]+", // $5
            "\\([\\d.,]+\\)", // (5)
            "\\d{1,3}(,\\d{3}){1,5}(\\.\\d+)?", // 1,000
            "\\d++ \\d++/\\d+", // 1 1/2
            "[\\d.]++e[+-]?\\d+", // 1.5E3
            "(0\\d++)?\\.\\d+|\\d++\\.(\\d{10,})?", // .5
            "true|false");
    private static final String MONTH =
            "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)";
    private static final String DATE = String.join(
            "|",
            "\\d{1,4}([-/:]\\d{1,2}){1,2}( [\\d:]+)?", // 8-10
            "(\\d{1,2}[-/]){1,2}\\d{4}( [\\d:]+)?|\\d{1,4}\\.\\d{1,2}\\.\\d{1,4}", // 1/2026
            "(\\d{1,4}[-/ ]?)?" + MONTH + "([-/ ,]{0,2}\\d{1,4}){1,2}|\\d{1,4}[-/ ]?" + MONTH, // MAR1
            "\\d{1,2}(:\\d{1,2}){0,2}( [ap]| ?[ap]m)", // 5 pm
            "(\\d{1,4}[年月日时分秒]){2,6}");

    /** What a spreadsheet would change. Apostrophes in front count too, so that {@link #unescape} restores exactly what was there. */
    private static final Pattern NEEDS_ESCAPE = Pattern.compile(
            "'*+(" + FORMULA + "|" + NUMBER_THAT_LOSES_DIGITS + "|" + FORMATTED_NUMBER + "|" + DATE + ")",
            Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

    private Spreadsheets() {}

    /** Puts an apostrophe before such text. */
    public static String escape(@Nullable String text) {
        return text != null && NEEDS_ESCAPE.matcher(text).matches() ? "'" + text : requireNonNullElse(text, "");
    }

    public static String unescape(String cell) {
        return cell.startsWith("'") && NEEDS_ESCAPE.matcher(cell).matches() ? cell.substring(1) : cell;
    }

    public static String yuan(long cents) {
        return BigDecimal.valueOf(cents, 2).toPlainString();
    }

    /** Sends the rows a page at a time. A failure after the first page breaks the connection, so no caller takes a part for the whole. */
    public static void send(
            HttpServletResponse response, String fileName, List<String> headings, Stream<List<List<String>>> pages)
            throws IOException {
        Iterator<List<List<String>>> rest = pages.iterator();
        List<List<String>> first = rest.hasNext() ? rest.next() : List.of();
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=" + fileName);
        Writer out = new OutputStreamWriter(response.getOutputStream(), UTF_8);
        out.write('\uFEFF'); // Without this mark Excel does not read the file as UTF-8.
        CsvWriter csv = CsvWriter.builder().build(out).writeRecord(headings);
        first.forEach(csv::writeRecord);
        csv.flush();
        try {
            rest.forEachRemaining(page -> page.forEach(csv::writeRecord));
        } catch (RuntimeException e) {
            throw new IOException(fileName + " broke off", e);
        }
        csv.flush();
    }
}
