package dev.stampede.chassis;

import dev.stampede.common.servers.Findings;
import org.flywaydb.core.Flyway;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Checks a MySQL that the shop was given, before any migration runs on it. */
@ConditionalOnExpression("!environment.getProperty('stampede.mysql.url', '').isBlank()")
public final class MySqlCheck implements FlywayMigrationStrategy {
    private final boolean acceptDataLoss;

    MySqlCheck(@Value("${stampede.accept-data-loss}") boolean acceptDataLoss) {
        this.acceptDataLoss = acceptDataLoss;
    }

    @Override
    public void migrate(Flyway flyway) {
        JdbcClient jdbc = JdbcClient.create(flyway.getConfiguration().getDataSource());
        var findings = new Findings("MySQL");
        String version = variable(jdbc, "version");
        findings.require(
                !version.matches("(?i)[0-7]\\..*|.*mariadb.*"),
                "Its version is " + version + ", and the shop needs MySQL 8 or later.");
        findings.require(variable(jdbc, "read_only").equals("0"), "It is read-only. Give the address of the primary.");
        findings.require(
                variable(jdbc, "default_storage_engine").equalsIgnoreCase("InnoDB"),
                "default_storage_engine must be InnoDB.");
        findings.requireForDurability(
                variable(jdbc, "innodb_flush_log_at_trx_commit").equals("1"),
                "innodb_flush_log_at_trx_commit must be 1.");
        if (variable(jdbc, "log_bin").equals("1")) {
            findings.require(
                    !variable(jdbc, "binlog_format").equals("STATEMENT"),
                    "binlog_format must be ROW, for READ COMMITTED.");
            findings.requireForDurability(variable(jdbc, "sync_binlog").equals("1"), "sync_binlog must be 1.");
        }
        findings.enforce(acceptDataLoss);
        flyway.migrate();
    }

    private static String variable(JdbcClient jdbc, String name) {
        return jdbc.sql("SELECT @@" + name).query(String.class).single();
    }
}
