package dev.stampede.labs.strategies;

import org.springframework.jdbc.core.simple.JdbcClient;

/** The check is in the statement, so the row is locked only for that statement and its commit. */
record GuardedUpdate(JdbcClient sql) implements Strategy {

    @Override
    public boolean buy(int buyerId) {
        return sql.sql("UPDATE stock SET units = units - 1 WHERE id = 1 AND units > 0")
                        .update()
                == 1;
    }
}
