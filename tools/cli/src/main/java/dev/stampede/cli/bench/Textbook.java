package dev.stampede.cli.bench;

import com.zaxxer.hikari.HikariDataSource;
import dev.stampede.cli.targets.ThrowawayShop;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/** The plain design, for comparison: one request is one MySQL transaction on the stock row. It does not check who is buying. */
final class Textbook implements AutoCloseable {
    private final HikariDataSource mysql = new HikariDataSource();
    private final DisposableServer server;

    Textbook(ThrowawayShop throwaway) {
        String password = UUID.randomUUID().toString();
        var _ = throwaway.sql("""
                CREATE DATABASE textbook;
                CREATE TABLE textbook.stock (id INT PRIMARY KEY, available INT NOT NULL);
                CREATE TABLE textbook.orders (id BIGINT AUTO_INCREMENT PRIMARY KEY, product_id INT NOT NULL);
                INSERT INTO textbook.stock VALUES (1, 100000000);
                CREATE USER textbook@'127.0.0.1' IDENTIFIED BY '%s';
                GRANT ALL ON textbook.* TO textbook@'127.0.0.1'""".formatted(password));
        mysql.setJdbcUrl("jdbc:mysql://127.0.0.1:%d/textbook?sslMode=DISABLED&allowPublicKeyRetrieval=true"
                .formatted(throwaway.port() + 9));
        mysql.setUsername("textbook");
        mysql.setPassword(password);
        mysql.setAutoCommit(false);
        server = HttpServer.create()
                .host("127.0.0.1")
                .port(0)
                .handle((_, response) -> Mono.fromCallable(this::buy)
                        .subscribeOn(Schedulers.boundedElastic())
                        .flatMap(sold -> response.status(sold ? 202 : 409).send()))
                .bindNow();
    }

    int port() {
        return server.port();
    }

    private boolean buy() throws SQLException {
        try (Connection connection = mysql.getConnection();
                Statement sql = connection.createStatement()) {
            boolean sold =
                    sql.executeUpdate("UPDATE stock SET available = available - 1 WHERE id = 1 AND available > 0") == 1;
            if (sold) {
                sql.executeUpdate("INSERT INTO orders (product_id) VALUES (1)");
            }
            connection.commit();
            return sold;
        }
    }

    @Override
    public void close() {
        server.disposeNow();
        mysql.close();
    }
}
