package dev.stampede.order.shipping;

import dev.stampede.common.api.Ids;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The load tool marks its sales here, so that nobody prints labels for a test crowd. */
@RestController
@Tag(name = "Admin")
class TestSaleController {

    private static final String PATH = "/api/admin/orders/test-sales/{saleId}";

    private final JdbcClient jdbc;

    TestSaleController(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Operation(
            summary = "Mark a sale as a test",
            description = "shipped=false then lists its orders only if saleId names it.")
    @PutMapping(PATH)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void markTestSale(@PathVariable String saleId) {
        jdbc.sql("INSERT IGNORE INTO test_sales VALUES (?)")
                .param(Ids.number("sale", saleId))
                .update();
    }

    @Operation(summary = "Take that mark away")
    @DeleteMapping(PATH)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void unmarkTestSale(@PathVariable String saleId) {
        jdbc.sql("DELETE FROM test_sales WHERE sale_id = ?")
                .param(Ids.number("sale", saleId))
                .update();
    }
}
