package dev.stampede.cli.throwaway;

import dev.stampede.cli.terminal.Programs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** A shop in a temporary folder, started by the launcher. Its processes can be killed and frozen. */
public final class ThrowawayShop implements AutoCloseable {
    /** The Redis topology, and the number of instances of each service. */
    public record Layout(String topology, int replicas) {}

    private final Path launcher;
    private final Path home;
    private final Map<String, String> settings;
    private final int port;
    private final Set<String> frozen = ConcurrentHashMap.newKeySet();
    private final Thread onInterrupt = new Thread(this::takeDown);

    public ThrowawayShop(Path launcher, int port, Map<String, String> settings) throws IOException {
        this.launcher = launcher;
        this.home = Files.createTempDirectory("stampede-");
        this.port = port;
        this.settings = settings;
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    public void up(Layout layout) {
        run("up", "--topology", layout.topology(), "--replicas", Integer.toString(layout.replicas()));
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + port);
    }

    public Path home() {
        return home;
    }

    /** The process ids by name. */
    public Map<String, String> processes() {
        return JsonMapper.shared()
                .readTree(run("status", "--json"))
                .valueStream()
                .collect(Collectors.toMap(
                        it -> it.path("name").asString(), it -> it.path("pid").asString("")));
    }

    /** {@code kill -9}. It is restarted at once, unless it is being held. */
    public void kill(String pid) {
        signal("KILL", pid);
    }

    public void freeze(String pid) {
        frozen.add(pid);
        signal("STOP", pid);
    }

    public void resume(String pid) {
        if (ProcessHandle.of(Long.parseLong(pid)).isPresent()) {
            signal("CONT", pid);
        }
        frozen.remove(pid);
    }

    /** Keeps a process from being restarted if it dies, until {@link #recover}. */
    public void hold(String name) throws IOException {
        Files.writeString(home.resolve("run/" + name + ".held"), "");
    }

    /** Lets a held process start again, and does not wait for it. */
    public void release(String name) throws IOException {
        Files.deleteIfExists(home.resolve("run/" + name + ".held"));
    }

    /** Lets every process run, and returns when all are ready. */
    public void recover() throws IOException {
        List.copyOf(frozen).forEach(this::resume);
        try (var held = Files.newDirectoryStream(home.resolve("run"), "*.held")) {
            for (Path file : held) {
                Files.delete(file);
            }
        }
        run("start");
    }

    /** A field of {@code INFO} on the master that has this key. */
    public String infoAt(String key, String field) {
        String info = run("redis-cli", "--raw", "eval", "return redis.call('INFO')", "1", key);
        return Pattern.compile("(?m)^" + field + ":(.*)")
                .matcher(info)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("");
    }

    /** The rows of a query, each a list of its columns. */
    public List<List<String>> sql(String query) {
        return run("mysql", "--batch", "--skip-column-names", "--execute", query)
                .lines()
                .map(row -> List.of(row.split("\t")))
                .toList();
    }

    /** Runs a command of the launcher on this shop, and returns its output. */
    public String run(String... arguments) {
        return Programs.output(command(arguments));
    }

    /** A command of the launcher on this shop, not yet started. */
    public ProcessBuilder command(String... arguments) {
        var command = new ProcessBuilder(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                .toList());
        command.environment().putAll(settings);
        command.environment().putAll(Map.of("STAMPEDE_HOME", home.toString(), "STAMPEDE_PORT", Integer.toString(port)));
        // The settings in .env may name a real database or merchant.
        command.environment().put("COMPOSE_DISABLE_ENV_FILE", "true");
        return command;
    }

    /** Moves the logs to where they outlive the shop. */
    public Path keepLogs() throws IOException {
        return Files.move(home.resolve("logs"), home.resolveSibling(home.getFileName() + "-logs"));
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
        takeDown();
    }

    private void takeDown() {
        List.copyOf(frozen).forEach(this::resume);
        run("down", "--wipe");
        home.toFile().delete();
    }

    private static void signal(String name, String pid) {
        Programs.output(new ProcessBuilder("bash", "-c", "kill -\"$0\" \"$1\"", name, pid));
    }
}
