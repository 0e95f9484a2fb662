package dev.stampede.testkit;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A MySQL with the shop's own settings and accounts, but in a time zone that nobody should notice. */
public final class TestMySql {

    private static final Path SETTINGS = Repository.ROOT.resolve("infra/mysql/my.cnf");
    private static final Path ACCOUNTS = Workspace.SECRETS.resolve("mysql/accounts.sql");
    private static final String ODD_ZONE = "--default-time-zone=+05:45";

    public static final TestMySql SHARED = new TestMySql();

    private final int port = Workspace.freePort();
    private final Server server = Workspace.DOCKER ? container() : program();
    private boolean running;

    private TestMySql() {
        start();
    }

    public int port() {
        return port;
    }

    /** Does nothing if it is running. */
    public void start() {
        if (!running) {
            server.start();
            server.awaitReady(() -> !query("order", "SELECT 1").isEmpty());
            running = true;
        }
    }

    public void kill() {
        server.kill();
        running = false;
    }

    /** As a service's user. */
    public Connection connect(String service) throws SQLException {
        String url = "jdbc:mysql://127.0.0.1:%d/stampede_%s?sslMode=DISABLED&allowPublicKeyRetrieval=true"
                .formatted(port, service);
        return DriverManager.getConnection(
                url, "stampede_" + service, Workspace.secret(service.replace('_', '-') + "/mysql-password"));
    }

    /** Runs a statement as a service's user, and returns the first column of its rows, if it has any. */
    public List<String> query(String service, String sql, Object... values) {
        try (Connection connection = connect(service);
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            var column = new ArrayList<String>();
            if (statement.execute()) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    column.add(rows.getString(1));
                }
            }
            return column;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    /** Holds the locks on what a SELECT finds, until the connection is closed. */
    public Connection lock(String service, String select) throws SQLException {
        Connection connection = connect(service);
        connection.setAutoCommit(false);
        try (PreparedStatement statement = connection.prepareStatement(select + " FOR UPDATE")) {
            statement.execute();
        }
        return connection;
    }

    /** Whether that service is in the middle of a statement that is LIKE the pattern, as when it waits for a lock. */
    public boolean isRunning(String service, String pattern) {
        return !query(service, "SELECT id FROM information_schema.processlist WHERE info LIKE ?", pattern)
                .isEmpty();
    }

    private Server container() {
        return new Container("mysql:8.4", port, 3306)
                .withFile(SETTINGS, "/etc/mysql/conf.d/stampede.cnf")
                .withFile(ACCOUNTS, "/docker-entrypoint-initdb.d/accounts.sql")
                .withEnv("MYSQL_ROOT_PASSWORD", Workspace.secret("mysql/root-password"))
                .withCommand("mysqld", ODD_ZONE)
                .asServer();
    }

    private Server program() {
        return new Program(
                "mysql",
                List.of(
                        "bash",
                        Repository.ROOT.resolve("infra/mysql/server").toString(),
                        Workspace.FOLDER.resolve("mysql").toString(),
                        Workspace.SECRETS.resolve("mysql").toString(),
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        // What is written outlives a kill. Only a power cut would show the missing syncs.
                        "--innodb-flush-log-at-trx-commit=2",
                        "--innodb-doublewrite=OFF",
                        "--innodb-redo-log-capacity=32M",
                        ODD_ZONE));
    }
}
