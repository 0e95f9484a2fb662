package dev.stampede.catalog.sheet;

import static java.util.Objects.requireNonNull;

import dev.stampede.catalog.product.ProductEditor;
import dev.stampede.contracts.error.ErrorCode;
import jakarta.validation.Validator;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Imports a file by SKU: all of it, or nothing. */
@Component
class ProductImport {

    /**
     * What an import did, or would do. If {@code errors} has any, nothing was changed.
     *
     * @param updated the rows whose SKU the catalog has already
     * @param changed those of them that differ from the catalog
     * @param ignoredColumns the headings that name no column
     * @param preview the first rows that create or change a product
     */
    record ImportResult(
            int created,
            int updated,
            int changed,
            List<String> ignoredColumns,
            List<PreviewRow> preview,
            List<RowErrors.RowError> errors) {

        static ImportResult refused(RowErrors errors) {
            return new ImportResult(0, 0, 0, List.of(), List.of(), errors.byRow());
        }
    }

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

    /** One at a time on an instance, which bounds the memory of imports. */
    synchronized ImportResult run(Path file, boolean dryRun) throws IOException {
        var errors = new RowErrors();
        Optional<SheetLayout> layout = layoutOf(file, errors);
        if (layout.isEmpty() || !errors.isEmpty()) {
            return ImportResult.refused(errors);
        }
        var result = new AtomicReference<>(ImportResult.refused(errors));
        try {
            editor.changeMany(() -> {
                try (var table = new ImportTable(jdbc)) {
                    result.set(readInto(table, file, layout.get(), errors));
                    return dryRun || !errors.isEmpty() ? List.of() : table.apply();
                }
            });
        } catch (DuplicateKeyException e) {
            throw ErrorCode.SKU_JUST_TAKEN.exception();
        }
        return requireNonNull(result.get());
    }

    private static Optional<SheetLayout> layoutOf(Path file, RowErrors errors) throws IOException {
        try (Reader text = Files.newBufferedReader(file)) {
            text.transferTo(Writer.nullWriter());
        } catch (CharacterCodingException e) {
            errors.add(1, null, ErrorCode.FILE_NOT_UTF8.with());
            return Optional.empty();
        }
        Optional<SheetLayout> layout = SheetLayout.of(file);
        layout.ifPresentOrElse(found -> found.check(errors), () -> errors.add(1, null, ErrorCode.NO_HEADINGS.with()));
        return layout;
    }

    private ImportResult readInto(ImportTable table, Path file, SheetLayout layout, RowErrors errors) {
        try {
            new SheetReader(layout, validator, errors).read(file, table::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        table.check(errors);
        stockCheck.run(errors);
        if (!errors.isEmpty()) {
            return ImportResult.refused(errors);
        }
        return new ImportResult(
                table.count(true),
                table.count(false),
                table.countChanged(),
                layout.ignoredHeadings(),
                PreviewRow.first(PREVIEW_ROWS, jdbc),
                List.of());
    }
}
