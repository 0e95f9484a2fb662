package dev.stampede.catalog.sheet;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.stampede.catalog.product.ProductFields;
import dev.stampede.chassis.Spreadsheets;
import dev.stampede.chassis.sheet.Sheet;
import dev.stampede.chassis.sheet.SheetRow;
import dev.stampede.common.api.BadInput;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.stream.SaleTerms;
import jakarta.validation.Validator;
import java.text.Normalizer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a sheet's rows into products, and notes what is wrong with each. */
final class ProductRowReader {

    private static final int MAX_PRODUCTS = 100_000;

    /** A cell that clears its field. An export writes a real dash as {@code '-}. */
    private static final String CLEAR = "-";

    private static final List<Column> NEVER_CLEARED = List.of(Column.SKU, Column.NAME, Column.PRICE, Column.STOCK);

    private final Sheet<Column> sheet;
    private final SheetNumbers numbers;
    private final Validator validator;
    private final Predicate<String> skuExists;
    private @Nullable String skuAbove;
    private int products;

    ProductRowReader(Sheet<Column> sheet, Validator validator, Predicate<String> skuExists) {
        this.sheet = sheet;
        this.numbers = new SheetNumbers(sheet.isSeparatedByCommas());
        this.validator = validator;
        this.skuExists = skuExists;
    }

    /** Gives the good rows to {@code sink}, one by one. */
    void read(Consumer<ProductRow> sink) {
        if (namesAnotherUnit(sheet.headingOf(Column.PRICE))) {
            sheet.errors().add(sheet.layout().headingRow(), Column.PRICE, ErrorCode.HEADING_NOT_IN_YUAN.with());
            return;
        }
        sheet.read(row -> {
            if (++products > MAX_PRODUCTS) {
                sheet.errors().add(row.number(), null, ErrorCode.TOO_MANY_PRODUCTS.with(MAX_PRODUCTS));
                return false;
            }
            Optional<ProductRow> product = row.leftOut() ? Optional.empty() : toProduct(row);
            product.ifPresent(sink);
            if (!row.cell(Column.NAME).isEmpty()) {
                skuAbove = product.map(it -> it.fields().sku()).orElse(null);
            }
            return true;
        });
    }

    /** A unit stands in brackets, or is a currency's sign. */
    private static boolean namesAnotherUnit(String heading) {
        String withoutYuan =
                Normalizer.normalize(heading, Normalizer.Form.NFKC).replaceAll("(?i)yuan|CNY|RMB|CN¥|[¥元]", "");
        return withoutYuan.matches("(?s).*(\\p{Sc}|\\(.*\\p{L}).*");
    }

    private Optional<ProductRow> toProduct(SheetRow<Column> row) {
        if (isTotalsRow(row)) {
            sheet.errors().add(row.number(), null, ErrorCode.TOTALS_ROW.with());
            return Optional.empty();
        }
        var problems = new EnumMap<Column, ApiError>(Column.class);
        if (row.cell(Column.SKU).isEmpty()) {
            problems.put(Column.SKU, ErrorCode.CELL_EMPTY.with(Column.SKU));
        }
        NEVER_CLEARED.stream()
                .filter(column -> row.cell(column).equals(CLEAR))
                .forEach(column -> problems.put(column, ErrorCode.CELL_CLEARED.with(column)));
        Stream.of(Column.SKU, Column.VARIANT_OF)
                .filter(row::isShortened)
                .forEach(column -> problems.put(column, ErrorCode.CELL_SHORTENED.with(column)));
        String pictures = cell(row, Column.IMAGE);
        var fields = new ProductFields(
                cell(row, Column.NAME),
                number(row, Column.PRICE, numbers::cents, problems),
                cell(row, Column.DESCRIPTION),
                pictures == null ? null : pictures.replaceFirst(", .*", ""), // The first of a list.
                null,
                cell(row, Column.SKU),
                cell(row, Column.VARIANT_OF),
                cell(row, Column.OPTION),
                number(row, Column.STOCK, numbers::units, problems));
        Long atExport = number(row, Column.STOCK_AT_EXPORT, numbers::units, problems);
        Long revision = number(row, Column.STOCK_REVISION, numbers::units, problems);
        validator.validate(fields).forEach(violation -> {
            Column column = Column.ofField(violation.getPropertyPath().toString());
            // The API's limits for a price are in cents.
            problems.putIfAbsent(
                    column,
                    column == Column.PRICE
                            ? ErrorCode.PRICE_OUT_OF_RANGE.with(Spreadsheets.yuan(SaleTerms.MAX_PRICE_CENTS))
                            : BadInput.violated(column.wireName(), violation));
        });
        problems.forEach((column, problem) -> sheet.errors().add(row.number(), column, problem));
        if (!problems.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new ProductRow(
                row.number(),
                fields,
                skuAbove,
                zeroIfEmpty(Column.STOCK_AT_EXPORT, atExport),
                zeroIfEmpty(Column.STOCK_REVISION, revision),
                !Objects.equals(fields.stock(), atExport)));
    }

    /** A product may be called "Total", but then it has a SKU of its own, or is in the catalog already. */
    private boolean isTotalsRow(SheetRow<Column> row) {
        String sku = row.cell(Column.SKU);
        return row.beginsWithTotal()
                && (sku.isEmpty() || sku.equals(CLEAR) || (sku.equals(row.firstCell()) && !skuExists.test(sku)));
    }

    /** An export leaves these cells empty for a stock that was never set. Null if the file has no such column. */
    private @Nullable Long zeroIfEmpty(Column column, @Nullable Long number) {
        return sheet.has(column) ? requireNonNullElse(number, 0L) : null;
    }

    /** Null for an empty or missing cell, which changes nothing, and "" for one that clears its field. */
    private static @Nullable String cell(SheetRow<Column> row, Column column) {
        return row.cell(column).equals(CLEAR) ? "" : Strings.emptyToNull(row.text(column));
    }

    private static @Nullable Long number(
            SheetRow<Column> row, Column column, ToLongFunction<String> parser, Map<Column, ApiError> problems) {
        String text = requireNonNullElse(cell(row, column), "");
        try {
            return text.isEmpty() ? null : parser.applyAsLong(text);
        } catch (SheetNumbers.BadNumberException e) {
            problems.put(column, e.code.with(column, Ascii.truncate(text, 40, "…")));
            return null;
        }
    }
}
