package dev.stampede.labs.strategies;

import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads the stock, and writes back one less. Buyers who read the same number all get the same unit. */
record NoGuard(JdbcClient sql) implements Strategy {

    @Override
    public boolean buy(int buyerId) {
        int units = sql.sql("SELECT units FROM stock WHERE id = 1")
                .query(Integer.class)
                .single();
        if (units < 1) {
            return false;
        }
        sql.sql("UPDATE stock SET units = ? WHERE id = 1").param(units - 1).update();
        return true;
    }
}
