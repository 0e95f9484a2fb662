package dev.stampede.catalog.sheet;

import dev.stampede.chassis.sheet.RowErrors;
import dev.stampede.contracts.error.ErrorCode;
import org.springframework.jdbc.core.JdbcTemplate;

/** Finds the rows of an {@link ImportTable} that contradict the file or the catalog. */
final class ImportCheck {

    private final JdbcTemplate jdbc;
    private final RowErrors errors;

    ImportCheck(JdbcTemplate jdbc, RowErrors errors) {
        this.jdbc = jdbc;
        this.errors = errors;
    }

    void run(boolean fileHasNames) {
        // A row that was refused is not in the table, and its variants would be blamed for that.
        boolean allRowsWereRead = errors.isEmpty();
        // A variant takes a missing name or price from its parent, so there the parent is at fault.
        String isNew = " FROM imported WHERE created AND COALESCE(parent_sku, '') = ''";
        if (fileHasNames) {
            report(Column.NAME, ErrorCode.CELL_EMPTY, "SELECT row_no, 'name'" + isNew + " AND name IS NULL");
            report(Column.PRICE, ErrorCode.CELL_EMPTY, "SELECT row_no, 'price'" + isNew + " AND price_cents IS NULL");
        } else {
            report(Column.SKU, ErrorCode.UNKNOWN_SKU, "SELECT row_no, sku" + isNew);
        }
        report(Column.SKU, ErrorCode.SKU_REPEATED, """
                SELECT row_no, first_row
                FROM (SELECT row_no, MIN(row_no) OVER (PARTITION BY sku) AS first_row FROM imported) skus
                WHERE row_no > first_row""");
        if (allRowsWereRead) {
            checkParents();
        }
        if (errors.isEmpty()) {
            checkOptions();
        }
    }

    private void checkParents() {
        report(Column.VARIANT_OF, ErrorCode.UNKNOWN_PARENT_SKU, """
                SELECT row_no, i.parent_sku FROM imported i LEFT JOIN families parent ON parent.sku = i.parent_sku
                WHERE i.parent_sku <> '' AND parent.sku IS NULL""");
        report(Column.VARIANT_OF, ErrorCode.PARENT_SKU_IS_A_VARIANT, """
                SELECT row_no, i.parent_sku FROM imported i JOIN families parent ON parent.sku = i.parent_sku
                WHERE i.parent_sku <> '' AND parent.parent_sku <> ''""");
        report(Column.VARIANT_OF, ErrorCode.ROW_HAS_VARIANTS, """
                SELECT row_no FROM imported i
                WHERE i.parent_sku <> '' AND EXISTS (SELECT 1 FROM families child WHERE child.parent_sku = i.sku)""");
    }

    /** Only for rows that change a parent or an option, so that an older catalog can still be edited. */
    private void checkOptions() {
        String changed =
                " JOIN imported i ON i.sku = f.sku WHERE (i.parent_sku IS NOT NULL OR i.option_name IS NOT NULL)";
        report(
                Column.OPTION,
                ErrorCode.OPTION_MISSING,
                "SELECT row_no FROM families f" + changed + " AND f.parent_sku <> '' AND f.option_name = ''");
        report(Column.OPTION, ErrorCode.OPTION_REPEATED, """
                SELECT row_no, f.option_name FROM (
                    SELECT sku, option_name, COUNT(*) OVER (PARTITION BY IF(parent_sku = '', sku, parent_sku), option_name) AS uses
                    FROM families WHERE option_name <> '') f""" + changed + " AND f.uses > 1");
    }

    /** The query selects a row's number, and then the code's argument if it has one. */
    private void report(Column column, ErrorCode code, String query) {
        jdbc.query(query + " ORDER BY row_no LIMIT " + RowErrors.MAX_KEPT, row -> {
            errors.add(
                    row.getInt(1), column, code.placeholders().isEmpty() ? code.with() : code.with(row.getObject(2)));
        });
    }
}
