package dev.stampede.catalog.sheet;

import static java.util.Objects.requireNonNull;

import dev.stampede.catalog.product.ProductFields;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The rows of one import, in a temporary table of MySQL. There they take no memory of the service, and are checked against
 * the catalog with joins. Use it within one transaction, because the table belongs to a connection.
 */
final class ImportTable implements AutoCloseable {

    /** A row as the preview shows it. */
    record PreviewRow(
            int row,
            String sku,
            String name,
            long priceCents,
            @Nullable Long stock,
            boolean created) {}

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
                    created BOOLEAN DEFAULT TRUE, renamed BOOLEAN DEFAULT FALSE) CHARACTER SET utf8mb4""".formatted(SKU_TYPE));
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
            fields.option()
        });
        if (unsaved.size() == ROWS_PER_INSERT) {
            save();
        }
    }

    /** After the last row: finds the products that exist already, and the rows that contradict the file or the catalog. */
    void check(RowErrors errors) {
        save();
        jdbc.update("""
                UPDATE imported i STRAIGHT_JOIN products p ON p.sku = i.sku
                SET i.created = FALSE, i.renamed = i.name <> p.name COLLATE utf8mb4_0900_bin
                    OR COALESCE(i.option_name <> COALESCE(p.option_name, '') COLLATE utf8mb4_0900_bin, FALSE)""");
        report(errors, Column.SKU, """
                SELECT row_no, CONCAT('sku is the same as in row ', first_row, '.')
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

    List<PreviewRow> firstRows(int count) {
        return jdbc.query(
                "SELECT row_no, sku, name, price_cents, stock, created FROM imported ORDER BY row_no LIMIT ?",
                (row, _) -> new PreviewRow(
                        row.getInt(1),
                        row.getString(2),
                        row.getString(3),
                        row.getLong(4),
                        row.getObject(5, Long.class),
                        row.getBoolean(6)),
                count);
    }

    /** Writes the rows into the catalog and its outbox, and returns the ids of their products. */
    List<Long> apply() {
        jdbc.update("""
                INSERT INTO products (sku, name, description, price_cents)
                SELECT sku, name, '', price_cents FROM imported WHERE created ORDER BY row_no""");
        jdbc.update("""
                UPDATE imported i STRAIGHT_JOIN products p ON p.sku = i.sku LEFT JOIN products parent ON parent.sku = i.parent_sku
                SET p.name = i.name, p.price_cents = i.price_cents, p.description = COALESCE(i.description, p.description),
                    p.image_url = NULLIF(COALESCE(i.image_url, p.image_url), ''),
                    p.option_name = NULLIF(COALESCE(i.option_name, p.option_name), ''),
                    p.variant_of = IF(i.parent_sku IS NULL, p.variant_of, parent.id)""");
        String withProducts = " FROM imported i STRAIGHT_JOIN products p ON p.sku = i.sku";
        String toOutbox = "INSERT INTO product_changes (service, product_id, stock) SELECT ";
        jdbc.update(toOutbox + "'order', p.id, i.stock" + withProducts + " WHERE i.stock IS NOT NULL");
        jdbc.update(toOutbox + "'seckill', p.id, NULL" + withProducts + " WHERE i.renamed");
        return jdbc.query("SELECT p.id" + withProducts, (row, _) -> row.getLong(1));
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
        report(errors, Column.VARIANT_OF, """
                SELECT row_no, CONCAT('variant_of "', i.parent_sku, '" ',
                    IF(parent.sku IS NULL, 'is the SKU of no product.', 'is a variant itself.'))
                FROM imported i LEFT JOIN parents parent ON parent.sku = i.parent_sku
                WHERE i.parent_sku <> '' AND (parent.sku IS NULL OR parent.parent_sku <> '')""");
        report(errors, Column.VARIANT_OF, """
                SELECT row_no, 'This product has variants, so it cannot be one.' FROM imported i
                WHERE i.parent_sku <> '' AND EXISTS (SELECT 1 FROM parents child WHERE child.parent_sku = i.sku)""");
    }

    /** The query selects a row's number and what is wrong with it. */
    private void report(RowErrors errors, Column column, String query) {
        jdbc.query(query + " ORDER BY row_no LIMIT " + RowErrors.MAX_KEPT, row -> {
            errors.add(row.getInt(1), column, row.getString(2));
        });
    }

    private void save() {
        jdbc.batchUpdate("""
                INSERT INTO imported (row_no, sku, name, price_cents, stock, description, image_url, parent_sku, option_name)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""", unsaved);
        unsaved.clear();
    }
}
