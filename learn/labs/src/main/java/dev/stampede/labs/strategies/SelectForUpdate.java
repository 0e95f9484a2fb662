package dev.stampede.labs.strategies;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** A pessimistic lock. The row stays locked from the read to the commit, so buyers go one at a time. */
record SelectForUpdate(JdbcClient sql, TransactionTemplate transaction) implements Strategy {

    @Override
    public boolean buy(int buyerId) {
        return transaction.execute(_ -> {
            int units = sql.sql("SELECT units FROM stock WHERE id = 1 FOR UPDATE")
                    .query(Integer.class)
                    .single();
            if (units < 1) {
                return false;
            }
            sql.sql("UPDATE stock SET units = ? WHERE id = 1").param(units - 1).update();
            return true;
        });
    }
}
