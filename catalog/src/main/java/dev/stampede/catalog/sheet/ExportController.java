package dev.stampede.catalog.sheet;

import static java.util.Objects.requireNonNull;

import dev.stampede.chassis.ServiceClients;
import dev.stampede.chassis.Spreadsheets;
import dev.stampede.common.calls.Timeouts;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;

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
    private final RestClient order;

    ExportController(JdbcClient jdbc, ServiceClients clients, Timeouts timeouts) {
        this.jdbc = jdbc;
        this.order = clients.to("order", timeouts.request());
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
        Map<Long, Long> stock = requireNonNull(order.post()
                .uri("/internal/inventory")
                .contentType(MediaType.APPLICATION_JSON)
                .body(page.stream().map(Row::id).toList())
                .retrieve()
                .body(new ParameterizedTypeReference<Map<Long, Long>>() {}));
        return page.stream()
                .map(row -> List.of(
                        Spreadsheets.escape(row.sku()),
                        Spreadsheets.escape(row.name()),
                        Spreadsheets.yuan(row.priceCents()),
                        stock.getOrDefault(row.id(), 0L).toString(),
                        Spreadsheets.escape(row.description()),
                        Spreadsheets.escape(row.imageUrl()),
                        Spreadsheets.escape(row.parentSku()),
                        Spreadsheets.escape(row.optionName())))
                .toList();
    }
}
