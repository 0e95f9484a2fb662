package dev.stampede.catalog.sheet;

import static java.util.Objects.requireNonNull;

import dev.stampede.catalog.product.ProductFields;
import dev.stampede.catalog.product.RenameOutbox;
import dev.stampede.catalog.product.StockOutbox;
import dev.stampede.contracts.error.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The rows of one import, in a temporary table of MySQL. There they take no memory of the service, and are checked against
 * the catalog with joins. Use it within one transaction, because the table belongs to a connection.
 */
final class ImportTable implements AutoCloseable {

    /** Holds for a row that creates or changes a product. After {@link #check}, a cell that changes nothing is NULL. */
    static final String CHANGES = """
            (i.created OR COALESCE(i.name, i.price_cents, i.stock, i.description, i.image_url, i.option_name) IS NOT NULL
                OR i.parent_sku IS NOT NULL)""";

    private static final int ROWS_PER_INSERT = 500;
    private static final String SKU_TYPE = "VARCHAR(64) COLLATE utf8mb4_0900_as_ci";

    private final JdbcTemplate jdbc;
    private final List<@Nullable Object[]> unsaved = new ArrayList<>();

    ImportTable(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
        close(); // The connection may have failed in the middle of an earlier import.
        jdbc.execute("""
                CREATE TEMPORARY TABLE imported (row_no INT PRIMARY KEY, sku %1$s, name VARCHAR(200), price_cents BIGINT,
                    stock BIGINT, description TEXT, image_url TEXT, parent_sku %1$s, option_name VARCHAR(50),
                    stock_at_export BIGINT, stock_revision BIGINT, stock_edited BOOLEAN, stock_was BIGINT,
                    created BOOLEAN DEFAULT TRUE) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci""".formatted(SKU_TYPE));
    }

    void add(SheetRow row) {
        ProductFields fields = row.fields();
        unsaved.add(new @Nullable Object[] {
            row.number(),
            fields.sku(),
            fields.name(),
            fields.priceCents(),
            fields.stock(),
            fields.description(),
            fields.imageUrl(),
            fields.variantOf(),
            fields.option(),
            row.stockAtExport(),
            row.stockRevision(),
            row.stockEdited()
        });
        if (unsaved.size() == ROWS_PER_INSERT) {
            save();
        }
    }

    /** After the last row: finds the products that exist already, the cells that change them, and the rows that contradict the file or the catalog. */
    void check(RowErrors errors) {
        save();
        jdbc.update("""
                UPDATE imported i STRAIGHT_JOIN products p ON p.sku = i.sku LEFT JOIN products parent ON parent.id = p.variant_of
                SET i.created = FALSE,
                    i.name = IF(i.name = p.name COLLATE utf8mb4_0900_bin, NULL, i.name),
                    i.price_cents = IF(i.price_cents = p.price_cents, NULL, i.price_cents),
                    i.stock = IF(i.stock_edited, i.stock, NULL),
                    i.description = IF(i.description = p.description COLLATE utf8mb4_0900_bin, NULL, i.description),
                    i.image_url = IF(i.image_url = COALESCE(p.image_url, '') COLLATE utf8mb4_0900_bin, NULL, i.image_url),
                    i.parent_sku = IF(i.parent_sku = COALESCE(parent.sku, ''), NULL, i.parent_sku),
                    i.option_name = IF(i.option_name = COALESCE(p.option_name, '') COLLATE utf8mb4_0900_bin, NULL, i.option_name)""");
        report(
                errors,
                Column.NAME,
                ErrorCode.CELL_EMPTY,
                "SELECT row_no, 'name' FROM imported WHERE created AND name IS NULL");
        report(
                errors,
                Column.PRICE,
                ErrorCode.CELL_EMPTY,
                "SELECT row_no, 'price' FROM imported WHERE created AND price_cents IS NULL");
        report(errors, Column.SKU, ErrorCode.SKU_REPEATED, """
                SELECT row_no, first_row
                FROM (SELECT row_no, MIN(row_no) OVER (PARTITION BY sku) AS first_row FROM imported) skus
                WHERE row_no > first_row""");
        // A row that was refused is not in the table, and its variants would be blamed for that.
        if (errors.isEmpty()) {
            checkParents(errors);
        }
    }

    int count(boolean created) {
        return requireNonNull(
                jdbc.queryForObject("SELECT COUNT(*) FROM imported WHERE created = ?", Integer.class, created));
    }

    /** How many of the products that exist already would change. */
    int countChanged() {
        return requireNonNull(jdbc.queryForObject(
                "SELECT COUNT(*) FROM imported i WHERE NOT i.created AND " + CHANGES, Integer.class));
    }

    /** Writes the changes into the catalog and its outbox. Returns the ids of their products, and of the parents that they leave. */
    List<Long> apply() {
        String withProducts = " FROM imported i STRAIGHT_JOIN products p ON p.sku = i.sku";
        var ids = new LinkedHashSet<Long>(jdbc.query(
                "SELECT p.variant_of" + withProducts + " WHERE i.parent_sku IS NOT NULL AND p.variant_of IS NOT NULL",
                (row, _) -> row.getLong(1)));
        jdbc.update("""
                INSERT INTO products (sku, name, description, price_cents)
                SELECT sku, name, '', price_cents FROM imported WHERE created ORDER BY row_no""");
        jdbc.update("""
                UPDATE imported i STRAIGHT_JOIN products p ON p.sku = i.sku LEFT JOIN products parent ON parent.sku = i.parent_sku
                SET p.name = COALESCE(i.name, p.name), p.price_cents = COALESCE(i.price_cents, p.price_cents),
                    p.description = COALESCE(i.description, p.description),
                    p.image_url = NULLIF(COALESCE(i.image_url, p.image_url), ''),
                    p.option_name = NULLIF(COALESCE(i.option_name, p.option_name), ''),
                    p.variant_of = IF(i.parent_sku IS NULL, p.variant_of, parent.id)
                WHERE
                """ + CHANGES);
        String toOutbox = "INSERT INTO outbox (kind, lane, body) SELECT ?, ?, ";
        String newStock = "JSON_OBJECT('productId', p.id, 'stock', i.stock, 'was', COALESCE(i.stock_was, 0))";
        String renamed = " WHERE NOT i.created AND COALESCE(i.name, i.option_name) IS NOT NULL";
        jdbc.update(
                toOutbox + newStock + withProducts + " WHERE i.stock IS NOT NULL", StockOutbox.KIND, StockOutbox.LANE);
        jdbc.update(toOutbox + "p.id" + withProducts + renamed, RenameOutbox.KIND, RenameOutbox.LANE);
        ids.addAll(jdbc.query("SELECT p.id" + withProducts + " WHERE " + CHANGES, (row, _) -> row.getLong(1)));
        return List.copyOf(ids);
    }

    @Override
    public void close() {
        jdbc.execute("DROP TEMPORARY TABLE IF EXISTS imported, parents");
    }

    /** The table {@code parents} has every SKU and its parent's, as they would be after the import. */
    private void checkParents(RowErrors errors) {
        if (jdbc.queryForList("SELECT 1 FROM imported WHERE parent_sku <> '' LIMIT 1")
                .isEmpty()) {
            return;
        }
        jdbc.execute("CREATE TEMPORARY TABLE parents (sku %1$s PRIMARY KEY, parent_sku %1$s, KEY (parent_sku))"
                .formatted(SKU_TYPE));
        jdbc.update("INSERT INTO parents SELECT sku, parent_sku FROM imported WHERE parent_sku IS NOT NULL");
        jdbc.update("""
                INSERT IGNORE INTO parents
                SELECT p.sku, COALESCE(parent.sku, '') FROM products p LEFT JOIN products parent ON parent.id = p.variant_of""");
        jdbc.update("INSERT IGNORE INTO parents SELECT sku, '' FROM imported");
        report(errors, Column.VARIANT_OF, ErrorCode.UNKNOWN_PARENT_SKU, """
                SELECT row_no, i.parent_sku FROM imported i LEFT JOIN parents parent ON parent.sku = i.parent_sku
                WHERE i.parent_sku <> '' AND parent.sku IS NULL""");
        report(errors, Column.VARIANT_OF, ErrorCode.PARENT_SKU_IS_A_VARIANT, """
                SELECT row_no, i.parent_sku FROM imported i JOIN parents parent ON parent.sku = i.parent_sku
                WHERE i.parent_sku <> '' AND parent.parent_sku <> ''""");
        report(errors, Column.VARIANT_OF, ErrorCode.ROW_HAS_VARIANTS, """
                SELECT row_no FROM imported i
                WHERE i.parent_sku <> '' AND EXISTS (SELECT 1 FROM parents child WHERE child.parent_sku = i.sku)""");
    }

    /** The query selects a row's number, and then the code's argument if it has one. */
    private void report(RowErrors errors, Column column, ErrorCode code, String query) {
        jdbc.query(query + " ORDER BY row_no LIMIT " + RowErrors.MAX_KEPT, row -> {
            errors.add(
                    row.getInt(1), column, code.placeholders().isEmpty() ? code.with() : code.with(row.getObject(2)));
        });
    }

    private void save() {
        jdbc.batchUpdate("""
                INSERT INTO imported (row_no, sku, name, price_cents, stock, description, image_url, parent_sku, option_name,
                    stock_at_export, stock_revision, stock_edited)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""", unsaved);
        unsaved.clear();
    }
}
