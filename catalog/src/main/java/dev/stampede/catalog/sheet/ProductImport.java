package dev.stampede.catalog.sheet;

import static java.util.Objects.requireNonNull;

import dev.stampede.catalog.product.ProductEditor;
import dev.stampede.chassis.sheet.RowErrors;
import dev.stampede.chassis.sheet.Sheet;
import dev.stampede.chassis.sheet.SheetLayout;
import dev.stampede.contracts.error.ErrorCode;
import jakarta.validation.Validator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Imports a file by SKU: all of it, or nothing. */
@Component
class ProductImport {

    /**
     * What an import did, or would do.
     *
     * @param updated the rows whose SKU the catalog has already
     * @param changed those of them that differ from the catalog
     * @param ignoredColumns the headings that name no column
     * @param preview the first rows that create or change a product
     * @param errors always empty, because a file with errors is refused
     */
    record ImportResult(
            int created,
            int updated,
            int changed,
            List<String> ignoredColumns,
            SheetLayout layout,
            List<PreviewRow> preview,
            List<RowErrors.RowError> errors) {}

    private static final int PREVIEW_ROWS = 200;

    private final JdbcTemplate jdbc;
    private final Validator validator;
    private final ProductEditor editor;
    private final ImportStockCheck stockCheck;

    ProductImport(JdbcTemplate jdbc, Validator validator, ProductEditor editor, ImportStockCheck stockCheck) {
        this.jdbc = jdbc;
        this.validator = validator;
        this.editor = editor;
        this.stockCheck = stockCheck;
    }

    /** It changes nothing if the sheet has errors afterwards. */
    ImportResult run(Sheet<Column> sheet, boolean dryRun) {
        var result = new AtomicReference<ImportResult>();
        try {
            editor.changeMany(() -> {
                try (var table = new ImportTable(jdbc)) {
                    result.set(readInto(table, sheet));
                    return dryRun || !sheet.errors().isEmpty() ? List.of() : table.apply();
                }
            });
        } catch (DuplicateKeyException e) {
            throw ErrorCode.SKU_JUST_TAKEN.exception();
        }
        return requireNonNull(result.get());
    }

    private ImportResult readInto(ImportTable table, Sheet<Column> sheet) {
        new ProductRowReader(sheet, validator, this::skuExists).read(table::add);
        table.compareWithCatalog();
        new ImportCheck(jdbc, sheet.errors()).run(sheet.has(Column.NAME));
        stockCheck.run(sheet.errors());
        return new ImportResult(
                table.count(true),
                table.count(false),
                table.countChanged(),
                sheet.layout().ignoredHeadings(),
                sheet.layout(),
                sheet.errors().isEmpty() ? PreviewRow.first(PREVIEW_ROWS, jdbc) : List.of(),
                List.of());
    }

    private boolean skuExists(String sku) {
        return !jdbc.queryForList("SELECT 1 FROM products WHERE sku = ?", sku).isEmpty();
    }
}
