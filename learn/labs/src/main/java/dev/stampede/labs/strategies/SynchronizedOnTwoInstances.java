package dev.stampede.labs.strategies;

import org.springframework.jdbc.core.simple.JdbcClient;

/** The same inside {@code synchronized}. That is right in one JVM, but each instance of a service has a lock of its own. */
final class SynchronizedOnTwoInstances implements Strategy {
    /** Each object stands for the lock of one JVM. */
    private final Object[] lockOfInstance = {new Object(), new Object()};

    private final JdbcClient sql;

    SynchronizedOnTwoInstances(JdbcClient sql) {
        this.sql = sql;
    }

    @Override
    public boolean buy(int buyerId) {
        // A load balancer sends half of the buyers to each instance.
        synchronized (lockOfInstance[buyerId % 2]) {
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
}
