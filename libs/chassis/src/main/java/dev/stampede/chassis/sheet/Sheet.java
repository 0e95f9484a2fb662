package dev.stampede.chassis.sheet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.stampede.chassis.UploadedFile;
import dev.stampede.chassis.sheet.RowSource.Row;
import dev.stampede.contracts.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;

/** An uploaded spreadsheet whose columns are those of the enum {@code C}. It collects what is wrong with the file. */
public final class Sheet<C extends Enum<C> & SheetColumn> {

    public static final String XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

    /** A spreadsheet may save every empty row that it has. */
    private static final int MAX_ROWS = 1 << 20;

    private static final CharMatcher CONTROLS_BUT_LINE_BREAKS =
            CharMatcher.javaIsoControl().and(CharMatcher.noneOf("\n\r\t"));

    private final RowErrors errors = new RowErrors();
    private final Map<C, List<Integer>> positions = new TreeMap<>();
    private final Set<Integer> skipRows;
    private SheetLayout layout = SheetLayout.UNKNOWN;
    private @Nullable RowSource source;

    /** Reads the headings. {@code required} are the columns that every file needs. */
    public Sheet(UploadedFile file, SheetOptions options, List<C> columns, List<C> required) throws IOException {
        skipRows = new HashSet<>(requireNonNullElse(options.skipRows(), List.of()));
        var headings = new Headings(columns);
        try {
            headings.find(RowSource.candidatesFor(file)).ifPresent(found -> {
                source = found.source();
                layout = headings.layoutOf(found, options.columns());
            });
            checkColumns(columns, required);
        } catch (BadSheetException e) {
            errors.add(e.row, null, e.error);
        }
    }

    private void checkColumns(List<C> columns, List<C> required) {
        if (columns.stream().allMatch(column -> layout.positionsOf(column).isEmpty())) {
            errors.add(
                    layout.headingRow(),
                    null,
                    ErrorCode.NO_KNOWN_HEADINGS.with(
                            required.stream().map(SheetColumn::wireName).collect(Collectors.joining(", "))));
            return;
        }
        for (C column : columns) {
            List<Integer> found = layout.positionsOf(column);
            if (found.size() > 1 && !column.joinsCells()) {
                errors.add(layout.headingRow(), column, ErrorCode.COLUMN_TWICE.with(column));
            } else if (!found.isEmpty()) {
                positions.put(column, found);
            } else if (required.contains(column)) {
                errors.add(layout.headingRow(), column, ErrorCode.COLUMN_MISSING.with(column));
            }
        }
    }

    public RowErrors errors() {
        return errors;
    }

    public SheetLayout layout() {
        return layout;
    }

    public boolean has(C column) {
        return positions.containsKey(column);
    }

    /** Empty if the file has no such column. */
    public String headingOf(C column) {
        List<Integer> found = positions.get(column);
        return found == null ? "" : layout.columns().get(found.getFirst()).heading();
    }

    public boolean isSeparatedByCommas() {
        return source instanceof CsvRows csv && csv.separator() == ',';
    }

    /** Runs an import unless the headings are wrong. The answer is its result, or a 400 if there are errors by then. */
    public ResponseEntity<Object> answerWith(Supplier<Object> importing) {
        Object result = errors.isEmpty() ? importing.get() : null;
        return errors.isEmpty() ? ResponseEntity.ok(result) : ImportRefusal.of(errors, layout);
    }

    /** Streams the rows that are not empty, until {@code wantsMore} returns false. One that cannot be read becomes an error. */
    public void read(Predicate<SheetRow<C>> wantsMore) {
        try {
            requireNonNull(source).read(row -> {
                if (row.number() > MAX_ROWS) {
                    throw new BadSheetException(row.number(), ErrorCode.TOO_MANY_ROWS.with());
                }
                if (row.number() <= layout.headingRow() || row.countFilled() == 0) {
                    return true;
                }
                SheetRow<C> named = byColumn(row);
                boolean usable = named.leftOut() || (hasHeadings(row) && hasNoControlCharacters(named));
                return (!usable || wantsMore.test(named)) && !errors.isFull();
            });
        } catch (BadSheetException e) {
            errors.add(e.row, null, e.error);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private SheetRow<C> byColumn(Row row) {
        var cells = new TreeMap<C, String>();
        positions.forEach((column, found) -> cells.put(
                column,
                found.stream().map(row::cell).filter(cell -> !cell.isEmpty()).collect(Collectors.joining(", "))));
        String first =
                row.cells().stream().filter(cell -> !cell.isEmpty()).findFirst().orElseThrow();
        return new SheetRow<>(row.number(), cells, first, skipRows.contains(row.number()));
    }

    /** In CSV, a cell under no heading means that a separator in a text has shifted the row. */
    private boolean hasHeadings(Row row) {
        List<SheetLayout.FileColumn> columns = layout.columns();
        for (int i = 0; source instanceof CsvRows && i < row.cells().size(); i++) {
            boolean known = i < columns.size()
                    && !(columns.get(i).heading().isEmpty()
                            && columns.get(i).column().isEmpty());
            if (!known && !row.cell(i).isEmpty()) {
                errors.add(row.number(), null, ErrorCode.CELL_WITHOUT_HEADING.with());
                return false;
            }
        }
        return true;
    }

    private boolean hasNoControlCharacters(SheetRow<C> row) {
        for (C column : positions.keySet()) {
            CharMatcher refused = column.allowsLineBreaks() ? CONTROLS_BUT_LINE_BREAKS : CharMatcher.javaIsoControl();
            if (refused.matchesAnyOf(row.cell(column))) {
                errors.add(row.number(), column, ErrorCode.CELL_HAS_CONTROL_CHARACTER.with(column));
                return false;
            }
        }
        return true;
    }
}
