package dev.stampede.order.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.cart.Removal;
import dev.stampede.testkit.TestMySql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/** It borrows seckill's schema, which is empty in this module's tests. */
class OutboxMigrationTest {

    @Test
    void reportsAndCartRemovalsThatWereWaitingGoOnWaiting() throws IOException, SQLException {
        migrate(1, 10);
        sql(
                "INSERT INTO outbox (id, sale_id, outcomes, due_at) VALUES ('a', 7, '{\"saleId\": 7}', NOW()), ('b', 8, '{', NOW())");
        sql("""
                INSERT INTO orders (id, buyer_id, status, items, total_cents, quantity, request_key, holds_stock, created_at, pay_by)
                VALUES ('o', 5, 'UNPAID', ?, 5, 5, '', TRUE, NOW(), NOW())""", """
                [{"productId": "31536000123", "name": "茶", "quantity": 2, "priceCents": 1},
                 {"productId": "4", "name": "Cup", "quantity": 3, "priceCents": 1}]""");
        sql("INSERT INTO last_checkouts VALUES (5, 9, 'o', TRUE), (6, 1, 'o', FALSE), (7, 0, NULL, FALSE)");

        migrate(11, 11);

        assertThat(sql("SELECT CONCAT(lane, ' ', body) FROM outbox WHERE kind = 'order_report' ORDER BY id"))
                .containsExactly("7 {\"saleId\": 7}", "8 {");
        assertThat(sql("SELECT lane FROM outbox WHERE kind = 'cart_removal'")).containsExactly("5");
        Removal removal =
                Json.read(sql("SELECT body FROM outbox WHERE lane = 5").getFirst(), Removal.class);
        assertThat(removal.checkout()).isEqualTo(9);
        assertThat(removal.lines()).containsExactlyInAnyOrder(new CartLine(31_536_000_123L, 2), new CartLine(4, 3));
    }

    private static void migrate(int first, int last) throws IOException, SQLException {
        try (Connection connection = TestMySql.SHARED.connect("seckill")) {
            for (int version = first; version <= last; version++) {
                String pattern = "classpath*:db/migration/V" + version + "__*.sql";
                ScriptUtils.executeSqlScript(
                        connection, new PathMatchingResourcePatternResolver().getResources(pattern)[0]);
            }
        }
    }

    private static List<String> sql(String statement, Object... values) {
        return TestMySql.SHARED.query("seckill", statement, values);
    }
}
