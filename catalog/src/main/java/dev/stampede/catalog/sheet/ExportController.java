package dev.stampede.catalog.sheet;

import dev.stampede.catalog.product.StockOutbox;
import dev.stampede.chassis.Spreadsheets;
import dev.stampede.contracts.inventory.StockLevel;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ExportController {

    private record Row(
            long id,
            String sku,
            String name,
            long priceCents,
            String description,
            @Nullable String imageUrl,
            @Nullable String parentSku,
            @Nullable String optionName) {}

    private static final int ROWS_PER_PAGE = 500;

    private final JdbcClient jdbc;
    private final StockOutbox stockOutbox;

    ExportController(JdbcClient jdbc, StockOutbox stockOutbox) {
        this.jdbc = jdbc;
        this.stockOutbox = stockOutbox;
    }

    @Operation(tags = "Admin", summary = "Every product as CSV, in the columns of an import")
    @ApiResponse(responseCode = "200", description = "OK", content = @Content(mediaType = "text/csv"))
    @GetMapping("/api/admin/products/export")
    void exportProducts(HttpServletResponse response) throws IOException {
        Spreadsheets.send(
                response,
                "products.csv",
                Stream.of(Column.values()).map(Column::wireName).toList(),
                Stream.iterate(
                                rowsAfter(0),
                                page -> !page.isEmpty(),
                                page -> rowsAfter(page.getLast().id()))
                        .map(this::cellsOf));
    }

    private List<Row> rowsAfter(long id) {
        return jdbc.sql("""
                        SELECT p.id, p.sku, p.name, p.price_cents, p.description, p.image_url, parent.sku, p.option_name
                        FROM products p LEFT JOIN products parent ON parent.id = p.variant_of
                        WHERE p.id > ? ORDER BY p.id LIMIT ?""")
                .params(id, ROWS_PER_PAGE)
                .query((row, _) -> new Row(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        row.getLong(4),
                        row.getString(5),
                        row.getString(6),
                        row.getString(7),
                        row.getString(8)))
                .list();
    }

    private List<List<String>> cellsOf(List<Row> page) {
        Map<Long, StockLevel> levels =
                stockOutbox.readLevels(page.stream().map(Row::id).toList());
        return page.stream().map(row -> cellsOf(row, levels.get(row.id()))).toList();
    }

    private static List<String> cellsOf(Row row, @Nullable StockLevel level) {
        String stock = level == null ? "" : Long.toString(level.available());
        return List.of(
                Spreadsheets.escape(row.sku()),
                Spreadsheets.escape(row.name()),
                Spreadsheets.yuan(row.priceCents()),
                stock,
                Spreadsheets.escape(row.description()),
                Spreadsheets.escape(row.imageUrl()),
                Spreadsheets.escape(row.parentSku()),
                Spreadsheets.escape(row.optionName()),
                stock,
                level == null ? "" : Long.toString(level.revision()));
    }
}
