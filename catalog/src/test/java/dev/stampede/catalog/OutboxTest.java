package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.testkit.Repository;
import dev.stampede.testkit.TestMySql;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/** How new stock and new names reach the other services. */
class OutboxTest extends TwoInstances {

    /** Seckill's schema is empty in this module's tests, so it can play the catalog of an earlier release. */
    private static final String OLD = "seckill";

    @AfterEach
    void cleanUp() {
        sql("DELETE FROM outbox");
    }

    @Test
    void changesThatCannotBeReadOrAreRefusedAreKeptAndHoldUpNoOther() {
        long edited = A.create("Edited");
        ORDER.down = true;
        List<Long> before = IntStream.range(0, 5).mapToObj(_ -> withStock(3)).toList();
        long refused = withStock(OrderStub.REFUSED_STOCK);
        sql("INSERT INTO outbox (kind, lane, body, due_at) VALUES ('stock_change', 0, '{', '2001-01-01')");
        List<Long> after = IntStream.range(0, 5).mapToObj(_ -> withStock(3)).toList();

        ORDER.down = false;

        soon().until(() -> sql("SELECT id FROM outbox").size() == 2);
        assertThat(ORDER.stock.keySet()).containsAll(before).containsAll(after).doesNotContain(refused);
        A.edit(edited, "stock", 4);
        assertThat(ORDER.stock).containsEntry(edited, 4L);
    }

    @Test
    void aChangeOfStockDoesNotOvertakeAnEarlierOneOfItsProduct() {
        ORDER.down = true;
        long id = withStock(7);
        sql("UPDATE outbox SET due_at = '2999-01-01'");
        ORDER.down = false;
        ORDER.afterRead.set(() -> ORDER.stock.computeIfPresent(id, (_, units) -> units - 2));

        A.edit(id, "stock", 20);

        assertThat(ORDER.stock).as("2 of the first 7 were sold meanwhile").containsEntry(id, 18L);
    }

    @Test
    void changesThatAnEarlierReleaseLeftAreDelivered() throws IOException, SQLException {
        long id = A.create("Left behind");
        startOldSchema();
        oldSql(
                "INSERT INTO product_changes (service, product_id, stock, was) VALUES ('order', ?, 9, 2), ('seckill', ?, NULL, NULL)",
                id,
                id);

        migrate(6, 6);

        for (String number : oldSql("SELECT id FROM outbox")) {
            String kind = oldSql("SELECT kind FROM outbox WHERE id = ?", number).getFirst();
            String body = oldSql("SELECT body FROM outbox WHERE id = ?", number).getFirst();
            sql("INSERT INTO outbox (kind, lane, body, due_at) VALUES (?, 0, ?, '2001-01-01')", kind, body);
        }
        soon().until(() -> ORDER.stock.containsKey(id) && ORDER.renamed.contains(id));
        assertThat(ORDER.stock).containsEntry(id, 7L);
    }

    @Test
    void numbersKeepRisingThroughTheUpgrade() throws IOException, SQLException {
        startOldSchema();
        oldSql("INSERT INTO product_changes (number, service, product_id) VALUES (500, 'seckill', 1)");
        oldSql("DELETE FROM product_changes");

        migrate(6, 6);

        assertThat(nextNumber()).isEqualTo(501);
    }

    @Test
    void numbersSkipAheadAtTheRestoreOfAnOldOrANewBackup() throws IOException, SQLException {
        startOldSchema();
        oldSql("ALTER TABLE product_changes AUTO_INCREMENT = 500");

        restoreAtMillis(100_000);
        migrate(6, 6);
        assertThat(nextNumber()).isEqualTo(1500);

        restoreAtMillis(200_000);
        assertThat(nextNumber()).isEqualTo(3501);
    }

    private static long withStock(long stock) {
        return A.call("POST", "/api/admin/products", Map.of("name", "Boxed", "priceCents", 5, "stock", stock))
                .expect(201)
                .number("id");
    }

    private static long nextNumber() {
        oldSql("INSERT INTO outbox (kind, lane, body) VALUES ('rename', 0, '1')");
        long number = Long.parseLong(oldSql("SELECT id FROM outbox").getFirst());
        oldSql("DELETE FROM outbox");
        return number;
    }

    private static void startOldSchema() throws IOException, SQLException {
        oldSql("SHOW TABLES").forEach(table -> oldSql("DROP TABLE " + table));
        migrate(1, 5);
    }

    private static void migrate(int first, int last) throws IOException, SQLException {
        for (int version = first; version <= last; version++) {
            String pattern = "classpath*:db/migration/V" + version + "__*.sql";
            run(new PathMatchingResourcePatternResolver().getResources(pattern)[0].getContentAsString(UTF_8));
        }
    }

    /** Runs the part of after-restore.sql that concerns the outbox. */
    private static void restoreAtMillis(long millis) throws IOException, SQLException {
        String script = Files.readString(Repository.ROOT.resolve("infra/mysql/after-restore.sql"));
        String part = script.substring(script.indexOf("SET SESSION"), script.indexOf("-- A login"));
        run("SET @millis = " + millis + ";" + part.replace("stampede_catalog", "stampede_" + OLD));
    }

    private static void run(String script) throws SQLException {
        try (Connection connection = TestMySql.SHARED.connect(OLD)) {
            ScriptUtils.executeSqlScript(connection, new ByteArrayResource(script.getBytes(UTF_8)));
        }
    }

    private static List<String> oldSql(String statement, Object... values) {
        return TestMySql.SHARED.query(OLD, statement, values);
    }
}
