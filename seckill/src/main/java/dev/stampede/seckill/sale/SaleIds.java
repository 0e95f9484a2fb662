package dev.stampede.seckill.sale;

import dev.stampede.contracts.stream.Partitions;
import java.time.Duration;
import java.time.Instant;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** At the start, makes the ids of new sales fit the number of {@link Partitions}. */
@Component
@DependsOnDatabaseInitialization
class SaleIds implements InitializingBean {
    private final JdbcClient jdbc;
    private final Partitions partitions;

    SaleIds(JdbcClient jdbc, Partitions partitions) {
        this.jdbc = jdbc;
        this.partitions = partitions;
    }

    @Override
    public void afterPropertiesSet() {
        boolean wide = jdbc.sql("SELECT COUNT(*) FROM wide_partitions")
                        .query(Integer.class)
                        .single()
                > 0;
        if (wide && partitions.count() != Partitions.WIDE) {
            throw new IllegalStateException(
                    "This shop has used 64 partitions, and cannot go back. Set STAMPEDE_PARTITIONS_COUNT=64.");
        }
        if (partitions.count() == Partitions.WIDE && highestId() < Partitions.FIRST_WIDE_ID) {
            jdbc.sql("INSERT IGNORE INTO wide_partitions VALUES (TRUE)").update();
            // As in after-restore.sql: a backup from before the change must not lead to the same ids again.
            long millis = Duration.between(Instant.parse("2026-01-01T00:00:00Z"), Instant.now())
                    .toMillis();
            jdbc.sql("ALTER TABLE sales AUTO_INCREMENT = " + (Partitions.FIRST_WIDE_ID + millis))
                    .update();
        }
    }

    private long highestId() {
        return jdbc.sql("SELECT COALESCE(MAX(id), 0) FROM sales")
                .query(Long.class)
                .single();
    }
}
