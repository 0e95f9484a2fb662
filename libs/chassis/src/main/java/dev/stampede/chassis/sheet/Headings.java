package dev.stampede.chassis.sheet;

import com.google.common.base.Ascii;
import dev.stampede.chassis.sheet.RowSource.Row;
import dev.stampede.contracts.error.ErrorCode;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds a file's row of headings, and which column each of them names. */
final class Headings {

    /** A row that may be the headings, and the next rows. */
    record Candidate(RowSource source, Row row, List<Row> below) {}

    private static final int ROWS_SEARCHED = 30;
    private static final int MAX_COLUMNS = 500;

    private final Map<String, String> columnsByOwnName = new HashMap<>();
    private final Map<String, String> columnsByLabel = new HashMap<>();

    Headings(List<? extends SheetColumn> columns) {
        for (SheetColumn column : columns) {
            columnsByOwnName.put(lettersOf(column.wireName()), column.wireName());
            column.labels().forEach(label -> columnsByLabel.put(lettersOf(label), column.wireName()));
        }
    }

    /** Only the letters of a heading count, and not what it has in brackets: "Variant of" and "PRICE (¥)" are found. */
    static String lettersOf(String heading) {
        return Normalizer.normalize(heading, Normalizer.Form.NFKC)
                .replaceAll("(?s)\\(.*|\\P{L}", "")
                .toLowerCase(Locale.ROOT);
    }

    /** The row that names the most columns, so that any title above it is skipped. If none names two, the first of the widest. */
    Optional<Candidate> find(List<RowSource> sources) throws IOException {
        var candidates = new ArrayList<Candidate>();
        for (RowSource source : sources) {
            List<Row> top = topRowsOf(source);
            for (int i = 0; i < top.size(); i++) {
                candidates.add(new Candidate(source, top.get(i), top.subList(i + 1, top.size())));
            }
        }
        return candidates.stream()
                .filter(each -> each.row().countFilled() > 0)
                .max(Comparator.comparingLong((Candidate each) -> Math.max(1, countNamed(each.row())))
                        .thenComparingLong(each -> each.row().countFilled()));
    }

    /** {@code chosen} is what the admin has said of each column, if anything. */
    SheetLayout layoutOf(Candidate headings, @Nullable List<String> chosen) {
        Row row = headings.row();
        List<String> names = chosen == null || chosen.isEmpty()
                ? columnsNamedBy(row)
                : chosen.stream().map(this::checked).toList();
        var columns = new ArrayList<SheetLayout.FileColumn>();
        for (int i = 0; i < Math.max(row.cells().size(), names.size()); i++) {
            int position = i;
            String example = headings.below().stream()
                    .map(each -> each.cell(position))
                    .filter(cell -> !cell.isEmpty())
                    .findFirst()
                    .orElse("");
            columns.add(new SheetLayout.FileColumn(
                    Ascii.truncate(row.cell(i), 200, "…"),
                    Ascii.truncate(example, 60, "…"),
                    i < names.size() ? names.get(i) : ""));
        }
        return new SheetLayout(row.number(), columns);
    }

    private String checked(String name) {
        String column = name.isBlank() ? "" : columnsByOwnName.get(lettersOf(name));
        if (column == null) {
            throw ErrorCode.NOT_A_CHOICE.exception("columns", new TreeSet<>(columnsByOwnName.values()));
        }
        return column;
    }

    private long countNamed(Row row) {
        return columnsNamedBy(row).stream()
                .filter(name -> !name.isEmpty())
                .distinct()
                .count();
    }

    /** A label counts only if no heading has the column's own name. So beside "price", "Regular price" is ignored. */
    private List<String> columnsNamedBy(Row row) {
        List<String> letters = row.cells().stream().map(Headings::lettersOf).toList();
        var present = new HashSet<>(letters);
        return letters.stream()
                .map(heading -> {
                    String byLabel = columnsByLabel.getOrDefault(heading, "");
                    return columnsByOwnName.getOrDefault(
                            heading, byLabel.isEmpty() || present.contains(lettersOf(byLabel)) ? "" : byLabel);
                })
                .toList();
    }

    private static List<Row> topRowsOf(RowSource source) throws IOException {
        var top = new ArrayList<Row>();
        try {
            source.read(row -> {
                top.add(new Row(
                        row.number(), row.cells().stream().limit(MAX_COLUMNS).toList()));
                return top.size() < ROWS_SEARCHED;
            });
        } catch (BadSheetException e) {
            // In CSV the separator may be the wrong one. If the row is really broken, that is reported when it is read.
            if (source instanceof XlsxRows) {
                throw e;
            }
        }
        return top;
    }
}
