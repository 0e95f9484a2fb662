package dev.stampede.cli.targets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Programs;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.terminal.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** A shop in a temporary folder, started by the launcher. Its processes can be killed and frozen. */
public final class ThrowawayShop implements AutoCloseable {
    private final Path launcher;
    private final Path home;
    private final Map<String, String> settings;
    private final int port;
    private final Set<ProcessHandle> frozen = ConcurrentHashMap.newKeySet();
    private final Thread onInterrupt = new Thread(this::takeDown);

    public ThrowawayShop(Path launcher, int port, Map<String, String> settings) throws IOException {
        this.launcher = launcher;
        this.home = Files.createTempDirectory("stampede-");
        this.port = port;
        this.settings = settings;
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    /** Starts it, and signs in as its admin. */
    public Shop up(Topology topology, int replicas, Terminal terminal) {
        run("up", "--topology", topology.label(), "--replicas", Integer.toString(replicas));
        return new Shop(URI.create("http://127.0.0.1:" + port), Settings.DEMO_PASSWORD, terminal);
    }

    public Path home() {
        return home;
    }

    /** The first of its ports, which is the gateway's. */
    public int port() {
        return port;
    }

    /** {@code kill -9}. The process stays down until the result is run. */
    public Runnable kill(String name) {
        ProcessHandle process = process(name);
        Path held = home.resolve("run/" + name + ".held");
        try {
            Files.writeString(held, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        process.destroyForcibly();
        return () -> {
            held.toFile().delete();
            process.onExit().join();
        };
    }

    /** The process stays frozen until the result is run. */
    public Runnable freeze(String name) {
        ProcessHandle process = process(name);
        frozen.add(process);
        signal("STOP", process);
        return () -> resume(process);
    }

    /** From supervisor's log, because {@code ./stampede status} takes seconds on a busy machine. */
    public ProcessHandle process(String name) {
        var _ = Waiting.eventually(Duration.ofSeconds(5), () -> running(name).isPresent());
        return running(name).orElseThrow(() -> new Failure(name + " is not running"));
    }

    /** The first group of each match of the pattern in a file of the shop's home. */
    public List<String> findIn(String file, String pattern) {
        try {
            String text = Files.readString(home.resolve(file), ISO_8859_1);
            return Pattern.compile(pattern)
                    .matcher(text)
                    .results()
                    .map(match -> match.group(1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String sql(String statements) {
        return run("mysql", "--batch", "--skip-column-names", "--execute", statements)
                .strip();
    }

    /** Runs a command of the launcher on this shop, and returns its output. */
    public String run(String... arguments) {
        return Programs.output(command(arguments));
    }

    /** A command of the launcher on this shop, not yet started. */
    public ProcessBuilder command(String... arguments) {
        var command = new ProcessBuilder(launcher.toString());
        command.command().addAll(List.of(arguments));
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

    /** The id of a process that has ended may belong to a stranger by now, so its parent is checked. */
    private Optional<ProcessHandle> running(String name) {
        List<String> pids = findIn("logs/supervisor.log", "spawned: '" + name + "' with pid (\\d+)");
        var supervisor = ProcessHandle.of(
                Long.parseLong(findIn("run/supervisor.pid", "(\\d+)").getFirst()));
        if (pids.isEmpty() || supervisor.isEmpty()) {
            return Optional.empty();
        }
        return ProcessHandle.of(Long.parseLong(pids.getLast()))
                .filter(it -> it.parent().equals(supervisor));
    }

    private void resume(ProcessHandle process) {
        if (process.isAlive()) {
            signal("CONT", process);
        }
        frozen.remove(process);
    }

    private void takeDown() {
        List.copyOf(frozen).forEach(this::resume);
        run("down", "--wipe");
        home.toFile().delete();
    }

    private static void signal(String name, ProcessHandle process) {
        Programs.output(new ProcessBuilder("bash", "-c", "kill -\"$0\" \"$1\"", name, Long.toString(process.pid())));
    }
}
