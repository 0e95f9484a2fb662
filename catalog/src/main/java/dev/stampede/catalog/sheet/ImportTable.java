package dev.stampede.catalog.sheet;

import static java.util.Objects.requireNonNull;

import dev.stampede.catalog.product.ProductFields;
import dev.stampede.catalog.product.RenameOutbox;
import dev.stampede.catalog.product.StockOutbox;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The rows of one import, in a temporary table of MySQL. There they take no memory of the service, and are compared with
 * the catalog with joins. Use it within one transaction, because the table belongs to a connection.
 */
final class ImportTable implements AutoCloseable {

    /** Holds for a row that creates or changes a product. After {@link #compareWithCatalog}, a cell that changes nothing is NULL. */
    static final String CHANGES = """
            (i.created OR COALESCE(i.name, i.price_cents, i.stock, i.description, i.image_url, i.option_name) IS NOT NULL
                OR i.parent_sku IS NOT NULL)""";

    private static final int ROWS_PER_INSERT = 500;
    static final String SKU_TYPE = "VARCHAR(64) COLLATE utf8mb4_0900_as_ci";

    private final JdbcTemplate jdbc;
    private final List<@Nullable Object[]> unsaved = new ArrayList<>();

    ImportTable(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
        close(); // The connection may have failed in the middle of an earlier import.
        jdbc.execute("""
                CREATE TEMPORARY TABLE imported (row_no INT PRIMARY KEY, sku %1$s, name VARCHAR(200), price_cents BIGINT,
                    stock BIGINT, description TEXT, image_url TEXT, parent_sku %1$s, sku_above %1$s, option_name VARCHAR(50),
                    stock_at_export BIGINT, stock_revision BIGINT, stock_edited BOOLEAN, stock_was BIGINT,
                    created BOOLEAN DEFAULT TRUE) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci""".formatted(SKU_TYPE));
    }

    void add(ProductRow row) {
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
            row.skuAbove(),
            fields.option(),
            row.stockAtExport(),
            row.stockRevision(),
            row.stockEdited()
        });
        if (unsaved.size() == ROWS_PER_INSERT) {
            save();
        }
    }

    /** After the last row: finds the products that exist already, and the cells that change them. */
    void compareWithCatalog() {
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
        fillFromRelatives();
    }

    /**
     * Fills in what a new product's row may leave out. MySQL cannot join a temporary table to itself, so the values that
     * come from other rows go through two more tables.
     */
    private void fillFromRelatives() {
        // People and other shops write a product's name once, and its further sizes in the rows below.
        jdbc.update("""
                UPDATE imported SET parent_sku = sku_above
                WHERE created AND name IS NULL AND parent_sku IS NULL AND option_name <> '' AND sku_above IS NOT NULL""");
        jdbc.execute("""
                CREATE TEMPORARY TABLE lowest_prices (PRIMARY KEY (parent_sku))
                SELECT parent_sku, MIN(COALESCE(i.price_cents, p.price_cents)) AS cents
                FROM imported i LEFT JOIN products p ON p.sku = i.sku WHERE parent_sku <> '' GROUP BY parent_sku""");
        // A parent without a price cannot be bought, so it has no option. Its cell may list those of its variants.
        jdbc.update("""
                UPDATE imported i JOIN lowest_prices lowest ON lowest.parent_sku = i.sku
                SET i.price_cents = lowest.cents, i.option_name = NULL WHERE i.created AND i.price_cents IS NULL""");
        createFamilies();
        jdbc.update("""
                UPDATE imported i JOIN families parent ON parent.sku = i.parent_sku
                SET i.name = COALESCE(i.name, parent.name), i.price_cents = COALESCE(i.price_cents, parent.price_cents)
                WHERE i.created""");
    }

    /** The table {@code families} has every product as it would be after the import. It is empty if no variant changes. */
    private void createFamilies() {
        jdbc.execute("""
                CREATE TEMPORARY TABLE families (sku %1$s PRIMARY KEY, parent_sku %1$s, option_name %1$s, name VARCHAR(200),
                    price_cents BIGINT, KEY (parent_sku)) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci""".formatted(SKU_TYPE));
        if (jdbc.queryForList("SELECT 1 FROM imported WHERE parent_sku <> '' OR option_name IS NOT NULL LIMIT 1")
                .isEmpty()) {
            return;
        }
        jdbc.update("""
                INSERT IGNORE INTO families
                SELECT i.sku, COALESCE(i.parent_sku, parent.sku, ''), COALESCE(i.option_name, p.option_name, ''),
                       COALESCE(i.name, p.name), COALESCE(i.price_cents, p.price_cents)
                FROM imported i LEFT JOIN products p ON p.sku = i.sku LEFT JOIN products parent ON parent.id = p.variant_of""");
        jdbc.update("""
                INSERT IGNORE INTO families
                SELECT p.sku, COALESCE(parent.sku, ''), COALESCE(p.option_name, ''), p.name, p.price_cents
                FROM products p LEFT JOIN products parent ON parent.id = p.variant_of""");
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
        jdbc.execute("DROP TEMPORARY TABLE IF EXISTS imported, families, lowest_prices");
    }

    private void save() {
        jdbc.batchUpdate("""
                INSERT INTO imported (row_no, sku, name, price_cents, stock, description, image_url, parent_sku, sku_above, option_name,
                    stock_at_export, stock_revision, stock_edited)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""", unsaved);
        unsaved.clear();
    }
}
