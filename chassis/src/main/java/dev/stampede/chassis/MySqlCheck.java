package dev.stampede.chassis;

import dev.stampede.common.servers.Findings;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.jdbc.core.simple.JdbcClient;

/** At the start, checks a MySQL that the shop was given. */
@ConditionalOnExpression("!environment.getProperty('stampede.mysql.url', '').isBlank()")
public final class MySqlCheck implements InitializingBean {
    private final JdbcClient jdbc;
    private final boolean acceptDataLoss;

    MySqlCheck(JdbcClient jdbc, @Value("${stampede.accept-data-loss}") boolean acceptDataLoss) {
        this.jdbc = jdbc;
        this.acceptDataLoss = acceptDataLoss;
    }

    @Override
    public void afterPropertiesSet() {
        var findings = new Findings("MySQL");
        String version = variable("version");
        findings.require(
                !version.matches("(?i)[0-7]\\..*|.*mariadb.*"),
                "Its version is " + version + ", and the shop needs MySQL 8 or later.");
        findings.require(variable("read_only").equals("0"), "It is read-only. Give the address of the primary.");
        findings.require(
                variable("default_storage_engine").equalsIgnoreCase("InnoDB"),
                "default_storage_engine must be InnoDB.");
        findings.requireForDurability(
                variable("innodb_flush_log_at_trx_commit").equals("1"), "innodb_flush_log_at_trx_commit must be 1.");
        if (variable("log_bin").equals("1")) {
            findings.require(
                    !variable("binlog_format").equals("STATEMENT"), "binlog_format must be ROW, for READ COMMITTED.");
            findings.requireForDurability(variable("sync_binlog").equals("1"), "sync_binlog must be 1.");
        }
        findings.enforce(acceptDataLoss);
    }

    private String variable(String name) {
        return jdbc.sql("SELECT @@" + name).query(String.class).single();
    }
}
