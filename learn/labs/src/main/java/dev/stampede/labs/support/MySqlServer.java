package dev.stampede.labs.support;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A mysqld of the labs' own, started when it is first wanted. Under compose, {@code LAB_MYSQL} is the URL of a container. */
final class MySqlServer implements AutoCloseable {
    private final Path folder;
    private final int port;
    private final String password;
    private final HikariDataSource pool = new HikariDataSource();
    private volatile @Nullable Process process;

    MySqlServer(Path folder, int port, String password) {
        this.folder = folder;
        this.port = port;
        this.password = password;
    }

    JdbcClient emptyDatabase() throws IOException, InterruptedException {
        JdbcClient sql = JdbcClient.create(pool);
        if (pool.getJdbcUrl() == null) {
            String given = System.getenv("LAB_MYSQL");
            pool.setJdbcUrl((given == null ? start() : given)
                    + "&sslMode=DISABLED&allowPublicKeyRetrieval=true&createDatabaseIfNotExist=true");
            pool.setMaximumPoolSize(30);
            Race.waitUntil(() -> sql.sql("SELECT TRUE").query(Boolean.class).single());
        }
        sql.sql("SHOW TABLES")
                .query(String.class)
                .list()
                .forEach(table -> sql.sql("DROP TABLE " + table).update());
        return sql;
    }

    /** Returns its URL. */
    private String start() throws IOException, InterruptedException {
        if (mysqld("--initialize-insecure").waitFor() != 0) {
            throw new IOException("mysqld failed:\n" + Files.readString(folder.resolve("mysql.log")));
        }
        Path accounts = Files.writeString(
                folder.resolve("accounts.sql"), "ALTER USER root@localhost IDENTIFIED BY '%s';".formatted(password));
        mysqld(
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=socket",
                "--mysqlx=OFF",
                "--init-file=" + accounts);
        return "jdbc:mysql://127.0.0.1:%d/lab?user=root&password=%s".formatted(port, password);
    }

    private Process mysqld(String... options) throws IOException {
        var command = new ProcessBuilder(
                "mysqld",
                "--no-defaults",
                "--datadir=" + folder.resolve("mysql"),
                "--user=" + System.getProperty("user.name"),
                "--skip-log-bin",
                "--performance-schema=OFF",
                "--innodb-redo-log-capacity=8M");
        command.command().addAll(List.of(options));
        Process started = command.redirectErrorStream(true)
                .redirectOutput(folder.resolve("mysql.log").toFile())
                .start();
        process = started;
        return started;
    }

    @Override
    public void close() {
        pool.close();
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    TransactionTemplate transactions() {
        return new TransactionTemplate(new DataSourceTransactionManager(pool));
    }
}
