package dev.stampede.catalog.sheet;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.stampede.contracts.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a file is laid out. Its headings are in the row that names the most columns, so any title above them is skipped.
 *
 * @param headingRow counted from 1
 */
record SheetLayout(char separator, int headingRow, List<String> headings) {

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t');
    private static final int ROWS_SEARCHED = 30;
    private static final int MAX_ROW_CHARACTERS = 100_000;

    /** Empty if no row near the top names any column. */
    static Optional<SheetLayout> of(Path file) throws IOException {
        var candidates = new ArrayList<SheetLayout>();
        for (char separator : SEPARATORS) {
            try (CsvReader<CsvRecord> rows = open(file, separator)) {
                Iterator<CsvRecord> top = rows.iterator();
                for (int row = 1; row <= ROWS_SEARCHED && top.hasNext(); row++) {
                    candidates.add(new SheetLayout(separator, row, top.next().getFields()));
                }
            } catch (CsvParseException notThisSeparator) {
                // The separator is wrong, or a row is broken. A broken row is reported when the file is read.
            }
        }
        return candidates.stream()
                .filter(layout -> !layout.positions().isEmpty())
                .max(Comparator.comparingInt(layout -> layout.positions().size()));
    }

    CsvReader<CsvRecord> open(Path file) throws IOException {
        return open(file, separator);
    }

    /** Where each column is. */
    Map<Column, Integer> positions() {
        var positions = new EnumMap<Column, Integer>(Column.class);
        for (int i = 0; i < headings.size(); i++) {
            int position = i;
            Column.ofHeading(headings.get(i)).ifPresent(column -> positions.put(column, position));
        }
        return positions;
    }

    List<String> ignoredHeadings() {
        return headings.stream()
                .filter(heading ->
                        !heading.isBlank() && Column.ofHeading(heading).isEmpty())
                .toList();
    }

    void check(RowErrors errors) {
        List<Column> found = headings.stream()
                .flatMap(heading -> Column.ofHeading(heading).stream())
                .toList();
        for (Column column : Column.values()) {
            if (Collections.frequency(found, column) > 1) {
                errors.add(headingRow, column, ErrorCode.COLUMN_TWICE.with(column));
            } else if (Column.REQUIRED.contains(column) && !found.contains(column)) {
                errors.add(headingRow, column, ErrorCode.COLUMN_MISSING.with(column));
            }
        }
        if (headings.stream().anyMatch(SheetLayout::isPriceInAnotherUnit)) {
            errors.add(headingRow, Column.PRICE, ErrorCode.HEADING_NOT_IN_YUAN.with());
        }
    }

    private static boolean isPriceInAnotherUnit(String heading) {
        String unit = Normalizer.normalize(heading, Normalizer.Form.NFKC)
                .replaceAll("(?i)price|yuan|CNY|RMB|CN¥|[¥元\\p{P}\\s]", "");
        return Column.ofHeading(heading).equals(Optional.of(Column.PRICE)) && !unit.isEmpty();
    }

    private static CsvReader<CsvRecord> open(Path file, char separator) throws IOException {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .skipEmptyLines(false) // Empty lines count, so that a row's number is the one that a spreadsheet shows.
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(MAX_ROW_CHARACTERS)
                .build(
                        CsvRecordHandler.of(limits ->
                                limits.maxFieldSize(MAX_ROW_CHARACTERS).maxRecordSize(MAX_ROW_CHARACTERS)),
                        file);
    }
}
