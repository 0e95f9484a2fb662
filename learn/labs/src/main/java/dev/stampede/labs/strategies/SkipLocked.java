package dev.stampede.labs.strategies;

import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Each unit is a row. A buyer takes the first one that nobody has locked, so commits overlap and share a sync. */
record SkipLocked(JdbcClient sql, TransactionTemplate transaction) implements Strategy {

    @Override
    public boolean buy(int buyerId) {
        return transaction.execute(_ -> {
            Optional<Integer> unit = sql.sql("SELECT id FROM units LIMIT 1 FOR UPDATE SKIP LOCKED")
                    .query(Integer.class)
                    .optional();
            unit.ifPresent(
                    id -> sql.sql("DELETE FROM units WHERE id = ?").param(id).update());
            return unit.isPresent();
        });
    }
}
