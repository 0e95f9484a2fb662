package dev.stampede.labs.support;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.FileSystemUtils;

/** Starts the servers that labs ask for, in a temporary folder. Closing it kills them and deletes their data. */
public final class LabServers implements AutoCloseable {
    private final Path folder;
    private final List<RedisServer> redisServers = new CopyOnWriteArrayList<>();
    private final List<Process> programs = new CopyOnWriteArrayList<>();
    private final AtomicInteger nextPort =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(21_000, 31_000));
    private final RedisClient client = RedisClient.create();
    private final String password = UUID.randomUUID().toString();
    private final MySqlServer mysql;

    public LabServers() throws IOException {
        folder = Files.createTempDirectory("stampede-lab-");
        mysql = new MySqlServer(folder, freePort(), password);
        client.setOptions(ClientOptions.builder().autoReconnect(false).build());
    }

    /** A Redis that saves nothing, unless these lines of redis.conf say so. */
    public RedisServer redis(String... settings) throws IOException {
        return start(List.of(), settings);
    }

    /** A replica that has caught up. */
    public RedisServer replicaOf(RedisServer master) throws IOException {
        var replica = redis("replicaof 127.0.0.1 " + master.port());
        Race.waitUntil(() -> replica.info("master_link_status").equals("up")
                && master.info("slave0").contains("online"));
        return replica;
    }

    /** A sentinel that decides alone, and gives the master half a second. It calls the master "lab". */
    public RedisServer sentinelOf(RedisServer master) throws IOException {
        return start(
                List.of("--sentinel"),
                "sentinel monitor lab 127.0.0.1 %d 1".formatted(master.port()),
                "sentinel auth-pass lab " + password,
                "sentinel down-after-milliseconds lab 500",
                "sentinel failover-timeout lab 3000");
    }

    /** An empty database. */
    public JdbcClient mysql() throws IOException, InterruptedException {
        return mysql.emptyDatabase();
    }

    /** For the database of {@link #mysql}. */
    public TransactionTemplate transactions() {
        return mysql.transactions();
    }

    /** Starts a JVM in the lab's folder. Its errors go to a log there, and its output is the caller's to read. */
    public Process java(String... arguments) throws IOException {
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Duser.home=" + folder);
        command.command().addAll(List.of(arguments));
        Process process = command.directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("java.log").toFile()))
                .start();
        programs.add(process);
        return process;
    }

    public Path folder() {
        return folder;
    }

    /** A port below the ephemeral range, so that no outgoing connection takes it while its server restarts. */
    public int freePort() throws IOException {
        while (true) {
            try (var probe = new ServerSocket(nextPort.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return probe.getLocalPort();
            } catch (BindException _) {
                // Try the next.
            }
        }
    }

    /** Ends the JVMs and the Redis servers. MySQL, which is slow to start, stays for the next lab. */
    public void clear() {
        programs.forEach(program -> program.destroyForcibly().onExit().join());
        programs.clear();
        redisServers.forEach(RedisServer::kill);
        redisServers.clear();
    }

    @Override
    public void close() {
        clear();
        mysql.close();
        client.shutdown();
        FileSystemUtils.deleteRecursively(folder.toFile());
    }

    private RedisServer start(List<String> flags, String... settings) throws IOException {
        var server = new RedisServer(
                client, Files.createTempDirectory(folder, "redis-"), freePort(), password, flags, List.of(settings));
        redisServers.add(server);
        server.start();
        return server;
    }
}
