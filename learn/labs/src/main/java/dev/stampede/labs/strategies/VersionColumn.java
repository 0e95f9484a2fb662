package dev.stampede.labs.strategies;

import org.springframework.jdbc.core.simple.JdbcClient;

/** An optimistic lock. Of the buyers who read one version, one wins. The others try again, and then give up. */
record VersionColumn(JdbcClient sql) implements Strategy {
    private static final int TRIES = 3;

    private record Row(int units, int version) {}

    @Override
    public boolean buy(int buyerId) {
        for (int i = 0; i < TRIES; i++) {
            Row row = sql.sql("SELECT units, version FROM stock WHERE id = 1")
                    .query(Row.class)
                    .single();
            if (row.units() < 1) {
                return false;
            }
            int changed = sql.sql(
                            "UPDATE stock SET units = units - 1, version = version + 1 WHERE id = 1 AND version = ?")
                    .param(row.version())
                    .update();
            if (changed == 1) {
                return true;
            }
        }
        return false;
    }
}
