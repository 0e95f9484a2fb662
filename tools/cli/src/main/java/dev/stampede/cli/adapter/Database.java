package dev.stampede.cli.adapter;

import static java.util.stream.Collectors.joining;

import dev.stampede.cli.terminal.Failure;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One connection to the MySQL of the seckill under test. */
public final class Database implements AutoCloseable {

    private static final int TIMEOUT_SECONDS = 30;

    private final Connection connection;

    public Database(String url) {
        Failure.when(
                !url.startsWith("jdbc:mysql:"),
                "the adapter's 'mysql' must look like jdbc:mysql://127.0.0.1:3306/shop?user=root&password=secret");
        try {
            DriverManager.setLoginTimeout(TIMEOUT_SECONDS);
            connection = DriverManager.getConnection(url);
        } catch (SQLException e) {
            throw new Failure("could not connect to MySQL: " + firstLineOf(e));
        }
    }

    /** The rows of a query, or else the generated key as {@code id}. */
    public synchronized JsonNode run(String sql, List<String> arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)) {
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            for (int i = 0; i < arguments.size(); i++) {
                statement.setString(i + 1, arguments.get(i));
            }
            if (statement.execute()) {
                return rowsOf(statement.getResultSet());
            }
            ResultSet keys = statement.getGeneratedKeys();
            return JsonMapper.shared().createObjectNode().put("id", keys.next() ? keys.getString(1) : null);
        } catch (SQLException e) {
            throw new Failure("MySQL says: " + firstLineOf(e));
        }
    }

    /** One of the server's counters, such as {@code Questions}. */
    public long counter(String name) {
        return run("SHOW GLOBAL STATUS LIKE ?", List.of(name)).at("/0/Value").asLong();
    }

    /** Every other connection waits for the tables while {@code work} runs. */
    public void stallDuring(Runnable work) {
        String tables = run(
                        "SELECT table_name AS name FROM information_schema.tables WHERE table_schema = DATABASE()",
                        List.of())
                .valueStream()
                .map(table -> "`" + table.path("name").asString().replace("`", "``") + "` WRITE")
                .collect(joining(", "));
        Failure.when(tables.isEmpty(), "the seckill has no tables in MySQL, so it cannot have stored its orders there");
        run("LOCK TABLES " + tables, List.of());
        try {
            work.run();
        } finally {
            run("UNLOCK TABLES", List.of());
        }
    }

    private static JsonNode rowsOf(ResultSet result) throws SQLException {
        ArrayNode rows = JsonMapper.shared().createArrayNode();
        while (result.next()) {
            ObjectNode row = rows.addObject();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                row.put(result.getMetaData().getColumnLabel(column), result.getString(column));
            }
        }
        return rows;
    }

    private static String firstLineOf(SQLException e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new Failure("MySQL says: " + firstLineOf(e));
        }
    }
}
