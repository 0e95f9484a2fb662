package dev.stampede.catalog.sheet;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.stampede.catalog.product.ProductFields;
import dev.stampede.chassis.Spreadsheets;
import dev.stampede.common.api.BadInput;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.stream.SaleTerms;
import jakarta.validation.Validator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows below a file's headings into products, and notes what is wrong with each. */
final class SheetReader {

    static final int MAX_PRODUCTS = 100_000;

    /** A spreadsheet may save every empty row that it has. */
    private static final int MAX_ROWS = 1 << 20;

    /** A cell that clears its field. An export writes a real dash as {@code '-}. */
    private static final String CLEAR = "-";

    private final SheetLayout layout;
    private final Map<Column, Integer> positions;
    private final SheetNumbers numbers;
    private final Validator validator;
    private final RowErrors errors;

    SheetReader(SheetLayout layout, Validator validator, RowErrors errors) {
        this.layout = layout;
        this.positions = layout.positions();
        this.numbers = new SheetNumbers(layout.separator());
        this.validator = validator;
        this.errors = errors;
    }

    /** Gives the good rows to {@code sink}, one by one. */
    void read(Path file, Consumer<SheetRow> sink) throws IOException {
        int row = 0;
        int products = 0;
        try (CsvReader<CsvRecord> records = layout.open(file)) {
            for (CsvRecord record : records) {
                List<String> cells =
                        record.getFields().stream().map(SheetReader::clean).toList();
                if (++row > MAX_ROWS || errors.isFull()) {
                    errors.add(row, null, ErrorCode.TOO_MANY_ROWS.with());
                    return;
                }
                if (row <= layout.headingRow() || cells.stream().allMatch(String::isEmpty)) {
                    continue;
                }
                if (++products > MAX_PRODUCTS) {
                    errors.add(row, null, ErrorCode.TOO_MANY_PRODUCTS.with(MAX_PRODUCTS));
                    return;
                }
                toProduct(row, cells).ifPresent(sink);
            }
        } catch (CsvParseException e) {
            errors.add(row + 1, null, ErrorCode.ROW_BROKEN.with());
        }
    }

    private Optional<SheetRow> toProduct(int row, List<String> cells) {
        if (IntStream.range(0, cells.size()).anyMatch(i -> !cells.get(i).isEmpty() && hasNoHeading(i))) {
            errors.add(row, null, ErrorCode.CELL_WITHOUT_HEADING.with());
            return Optional.empty();
        }
        var problems = new EnumMap<Column, ApiError>(Column.class);
        if (cell(cells, Column.SKU) == null) {
            problems.put(Column.SKU, ErrorCode.CELL_EMPTY.with(Column.SKU));
        }
        Column.REQUIRED.stream()
                .filter(column -> "".equals(cell(cells, column)))
                .forEach(column -> problems.put(column, ErrorCode.CELL_CLEARED.with(column)));
        Stream.of(Column.SKU, Column.VARIANT_OF)
                .filter(column -> requireNonNullElse(cell(cells, column), "").matches("\\d([.,]\\d+)?E\\+\\d+"))
                .forEach(column -> problems.put(column, ErrorCode.CELL_SHORTENED.with(column)));
        var fields = new ProductFields(
                cell(cells, Column.NAME),
                number(cells, Column.PRICE, numbers::cents, problems),
                cell(cells, Column.DESCRIPTION),
                cell(cells, Column.IMAGE),
                null,
                cell(cells, Column.SKU),
                cell(cells, Column.VARIANT_OF),
                cell(cells, Column.OPTION),
                number(cells, Column.STOCK, numbers::units, problems));
        Long atExport = number(cells, Column.STOCK_AT_EXPORT, numbers::units, problems);
        Long revision = number(cells, Column.STOCK_REVISION, numbers::units, problems);
        validator.validate(fields).forEach(violation -> {
            Column column = Column.ofField(violation.getPropertyPath().toString());
            // The API's limits for a price are in cents.
            problems.putIfAbsent(
                    column,
                    column == Column.PRICE
                            ? ErrorCode.PRICE_OUT_OF_RANGE.with(Spreadsheets.yuan(SaleTerms.MAX_PRICE_CENTS))
                            : BadInput.violated(column.wireName(), violation));
        });
        problems.forEach((column, problem) -> errors.add(row, column, problem));
        if (!problems.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new SheetRow(
                row,
                fields,
                zeroIfEmpty(Column.STOCK_AT_EXPORT, atExport),
                zeroIfEmpty(Column.STOCK_REVISION, revision),
                !Objects.equals(fields.stock(), atExport)));
    }

    /** An export leaves these cells empty for a stock that was never set. Null if the file has no such column. */
    private @Nullable Long zeroIfEmpty(Column column, @Nullable Long number) {
        return positions.containsKey(column) ? requireNonNullElse(number, 0L) : null;
    }

    private boolean hasNoHeading(int position) {
        return position >= layout.headings().size()
                || layout.headings().get(position).isBlank();
    }

    /** Null for an empty or missing cell, which changes nothing, and "" for one that clears its field. */
    private @Nullable String cell(List<String> cells, Column column) {
        Integer position = positions.get(column);
        if (position == null || position >= cells.size() || cells.get(position).isEmpty()) {
            return null;
        }
        return cells.get(position).equals(CLEAR) ? "" : Spreadsheets.unescape(cells.get(position));
    }

    private @Nullable Long number(
            List<String> cells, Column column, ToLongFunction<String> parser, Map<Column, ApiError> problems) {
        String text = requireNonNullElse(cell(cells, column), "");
        try {
            return text.isEmpty() ? null : parser.applyAsLong(text);
        } catch (SheetNumbers.BadNumberException e) {
            problems.put(column, e.code.with(column, Ascii.truncate(text, 40, "…")));
            return null;
        }
    }

    private static String clean(String cell) {
        return CharMatcher.whitespace().trimFrom(cell).replace("\r\n", "\n");
    }
}
