package dev.stampede.catalog.sheet;

import dev.stampede.catalog.product.StockOutbox;
import dev.stampede.chassis.sheet.RowErrors;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.inventory.StockLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Compares the stock cells of an {@link ImportTable} with the inventory. It refuses an edit of a stock that has moved since
 * the export, and notes what each other stock is now, which is where its change starts from.
 */
@Component
class ImportStockCheck {

    /** A row that gives a product that exists a new stock. */
    private record Edit(
            int row,
            long productId,
            long stock,
            @Nullable Long atExport,
            @Nullable Long revision) {

        /** The revision shows an earlier import of this row, even if all that it added has been sold since. */
        boolean isOutdatedBy(StockLevel now) {
            return (atExport != null && atExport != now.available())
                    || (revision != null && revision != now.revision());
        }

        /** True if an earlier import has set this stock already. False if the stock came to this number through sales alone. */
        boolean isDone(StockLevel now) {
            return stock == now.available() && !(isOutdatedBy(now) && revision != null && revision == now.revision());
        }
    }

    /** What is written back to a row. A null {@code stock} changes nothing. */
    private record Checked(int row, @Nullable Long stock, long was) {}

    private static final int ROWS_PER_CALL = 1000;

    private final JdbcTemplate jdbc;
    private final StockOutbox stockOutbox;

    ImportStockCheck(JdbcTemplate jdbc, StockOutbox stockOutbox) {
        this.jdbc = jdbc;
        this.stockOutbox = stockOutbox;
    }

    /** Call it in the import's transaction, after {@link ImportTable#compareWithCatalog}. */
    void run(RowErrors errors) {
        for (List<Edit> edits = lockEditsAfter(0);
                !edits.isEmpty() && !errors.isFull();
                edits = lockEditsAfter(edits.getLast().row())) {
            check(edits, errors);
        }
    }

    private void check(List<Edit> edits, RowErrors errors) {
        Map<Long, StockLevel> levels =
                stockOutbox.readLevels(edits.stream().map(Edit::productId).toList());
        var checked = new ArrayList<Checked>();
        for (Edit edit : edits) {
            StockLevel now = levels.get(edit.productId());
            if (now == null) {
                continue; // It never had stock, so none was sold.
            }
            if (edit.isDone(now)) {
                checked.add(new Checked(edit.row(), null, now.available()));
            } else if (edit.atExport() != null && edit.isOutdatedBy(now)) {
                errors.add(edit.row(), Column.STOCK, ErrorCode.STOCK_MOVED.with(edit.atExport(), now.available()));
            } else {
                checked.add(new Checked(edit.row(), edit.stock(), now.available()));
            }
        }
        jdbc.update("""
                UPDATE JSON_TABLE(?, '$[*]' COLUMNS (row_no INT PATH '$.row', stock BIGINT PATH '$.stock', was BIGINT PATH '$.was')) checked
                    STRAIGHT_JOIN imported i ON i.row_no = checked.row_no
                SET i.stock = checked.stock, i.stock_was = checked.was""", Json.write(checked));
    }

    /** The lock makes a second import of these products wait, so that it sees the stock that this one leaves. */
    private List<Edit> lockEditsAfter(int row) {
        return jdbc.query(
                """
                SELECT i.row_no, p.id, i.stock, i.stock_at_export, i.stock_revision
                FROM imported i STRAIGHT_JOIN products p ON p.sku = i.sku
                WHERE i.row_no > ? AND i.stock IS NOT NULL AND NOT i.created ORDER BY i.row_no LIMIT ? FOR UPDATE""",
                (found, _) -> new Edit(
                        found.getInt(1),
                        found.getLong(2),
                        found.getLong(3),
                        found.getObject(4, Long.class),
                        found.getObject(5, Long.class)),
                row,
                ROWS_PER_CALL);
    }
}
