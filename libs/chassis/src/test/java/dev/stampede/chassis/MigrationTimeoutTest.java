package dev.stampede.chassis;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationTimeoutTest {

    @Test
    void aMigrationMayOutlastTheSocketTimeoutWhichThenHoldsAgain(@TempDir Path migrations) throws Exception {
        Files.writeString(migrations.resolve("V2__slow.sql"), "DO SLEEP(4);");
        try (var pool = new HikariDataSource()) {
            pool.setJdbcUrl(
                    "jdbc:mysql://127.0.0.1:%d/stampede_order?sslMode=DISABLED&allowPublicKeyRetrieval=true&socketTimeout=3000"
                            .formatted(TestMySql.SHARED.port()));
            pool.setUsername("stampede_order");
            pool.setPassword(Workspace.secret("order/mysql-password"));
            pool.setMaximumPoolSize(2);

            var result = Flyway.configure()
                    .dataSource(pool)
                    .locations("filesystem:" + migrations)
                    .table("slow_history")
                    .baselineOnMigrate(true)
                    .callbacks(new MigrationTimeout())
                    .load()
                    .migrate();

            assertThat(result.migrationsExecuted).isOne();
            try (var first = pool.getConnection();
                    var second = pool.getConnection()) {
                assertThat(first.getNetworkTimeout()).isEqualTo(3000);
                assertThat(second.getNetworkTimeout()).isEqualTo(3000);
            }
        } finally {
            TestMySql.SHARED.query("order", "DROP TABLE IF EXISTS slow_history");
        }
    }
}
