package dev.stampede.chassis;

import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.mode.ShopMode;
import dev.stampede.common.servers.Findings;
import java.util.List;
import java.util.Optional;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Before any migration runs, checks that the data fits this version and this mode, and that a given server is safe. */
@Import(MigrationTimeout.class)
public final class MySqlCheck implements FlywayMigrationStrategy {
    private final ShopMode mode;
    private final OlderDataCheck olderData;
    private final boolean ownServer;
    private final boolean acceptDataLoss;

    MySqlCheck(
            Environment environment,
            Optional<OlderDataCheck> ownCheck,
            ServiceClients clients,
            @Value("${stampede.accept-data-loss}") boolean acceptDataLoss) {
        this.mode = ShopMode.requiredIn(environment);
        this.olderData = ownCheck.orElseGet(() -> new AuthModeCheck(clients));
        this.ownServer = !environment.getProperty("stampede.mysql.url", "").isBlank();
        this.acceptDataLoss = acceptDataLoss;
    }

    @Override
    public void migrate(Flyway flyway) {
        JdbcClient jdbc = JdbcClient.create(flyway.getConfiguration().getDataSource());
        // First, because Flyway tries to connect several times. On a busy machine one TLS handshake may be too slow.
        List<MigrationInfo> applied = List.of(flyway.info().applied());
        if (ownServer) {
            checkServer(jdbc);
        }
        applied.forEach(MySqlCheck::refuseIfNewer);
        var stored = new StoredMode(jdbc);
        stored.read().ifPresent(it -> it.refuseChangeTo(mode));
        if (!applied.isEmpty() && !stored.hasTable("shop_mode")) {
            olderData.require(mode, jdbc);
        }
        flyway.migrate();
        stored.storeOnce(mode);
    }

    /** Flyway by itself would ignore it. */
    private static void refuseIfNewer(MigrationInfo migration) {
        if (migration.getState() == MigrationState.FUTURE_SUCCESS
                || migration.getState() == MigrationState.FUTURE_FAILED) {
            throw new IllegalStateException("A newer version of Stampede has changed this data, with the migration "
                    + migration.getScript() + ". Run that version, or restore a backup from before it.");
        }
    }

    private void checkServer(JdbcClient jdbc) {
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
    }

    private static String variable(JdbcClient jdbc, String name) {
        return jdbc.sql("SELECT @@" + name).query(String.class).single();
    }
}
