package dev.stampede.e2e.deploy;

import dev.stampede.testkit.Certificate;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A MySQL and a Valkey, which is what many clouds sell as Redis, as an operator would have them: they speak only TLS, and know nothing of the shop until told. */
final class OwnServers implements AutoCloseable {
    final Certificate certificate = Certificate.create("own-servers", "IP:127.0.0.1");
    final int mysqlPort = Workspace.freePort();
    final int redisPort = Workspace.freePort();

    private final Path folder = Workspace.folder("own-servers");
    private final Program mysql;
    private final Program redis;

    OwnServers() throws IOException {
        Files.writeString(folder.resolve("accounts.sql"), "");
        mysql = new Program(
                "own-mysql",
                List.of(
                        "bash",
                        Repository.ROOT.resolve("infra/mysql/server").toString(),
                        folder.resolve("mysql").toString(),
                        folder.toString(),
                        "--bind-address=127.0.0.1",
                        "--port=" + mysqlPort,
                        "--require-secure-transport=ON",
                        "--innodb-redo-log-capacity=32M",
                        "--ssl-cert=" + certificate.file(),
                        "--ssl-key=" + certificate.key()));
        var command = new ArrayList<>(List.of(
                "valkey-server",
                "--dir",
                folder.toString(),
                "--appendonly",
                "yes",
                "--appendfsync",
                "always",
                "--rename-command",
                "CONFIG",
                ""));
        command.addAll(certificate.forRedis(redisPort));
        redis = new Program("own-redis", command);
        mysql.start();
        redis.start();
        mysql.awaitReady(() -> feed("mysql", "echo 'DO 1'") == 0);
        redis.awaitReady(() -> feed("redis", "echo PING") == 0 && redis.log().contains("Ready to accept"));
    }

    /** Pipes what a line of bash prints into the server's own client, and returns the exit status. */
    int feed(String server, String line) {
        String client = server.equals("mysql")
                ? "(cd \"$0\"/mysql && mysql --no-defaults --user=root --socket=mysql.sock)"
                : "redis-cli -e --tls --insecure -p " + redisPort;
        return new Program(
                        "own-clients",
                        List.of("bash", "-o", "pipefail", "-c", line + " | " + client, folder.toString()))
                .run();
    }

    @Override
    public void close() {
        mysql.kill();
        redis.kill();
    }
}
