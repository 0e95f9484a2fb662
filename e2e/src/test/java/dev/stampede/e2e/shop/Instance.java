package dev.stampede.e2e.shop;

import dev.stampede.testkit.Program;
import dev.stampede.testkit.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** One process of one service, run from its jar. */
public final class Instance {

    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final Map<String, Path> UNPACKED = new ConcurrentHashMap<>();

    private final Program program;
    private final int port;
    private final int healthPort;
    private boolean frozen;

    Instance(String service, String name, int port, String zone, List<String> settings) {
        this.port = port;
        this.healthPort = service.equals("gateway") ? Workspace.freePort() : port;
        var arguments = new ArrayList<>(settings);
        arguments.add("--server.port=" + port);
        arguments.add("--management.server.port=" + healthPort);
        arguments.add("--stampede.secrets=" + Workspace.SECRETS.resolve(service));
        program = jar(service, name, arguments).with("TZ", zone);
    }

    private Instance(Program program, int port) {
        this.program = program;
        this.port = port;
        this.healthPort = port;
    }

    /** The process behind the control room's "Send a crowd". It runs from the cli's jar, and is no Spring service. */
    public static Instance crowd(int port, String gatewayUrl) {
        var arguments = List.of(
                "crowd-server",
                "--port=" + port,
                "--secrets=" + Workspace.SECRETS.resolve("crowd"),
                "--url=" + gatewayUrl);
        return new Instance(jar("cli", "crowd", arguments), port);
    }

    /**
     * Set up to start quickly, because ten JVMs share a few cores and speed is not under test. Only signing needs the
     * optimising compiler, which makes it several times as fast.
     */
    public static Program jar(String module, String name, List<String> arguments) {
        var java = Stream.of(
                JAVA,
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-DisplayVMOutput",
                List.of("auth", "order", "pay-sandbox").contains(module)
                        ? "-XX:CompilerDirectivesFile="
                                + Workspace.REPOSITORY.resolve("infra/optimise-only-hot-code.json")
                        : "-XX:TieredStopAtLevel=1",
                "-XX:-BytecodeVerificationRemote",
                "-Djdk.virtualThreadScheduler.parallelism=128",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-jar",
                UNPACKED.computeIfAbsent(module, Instance::unpack).toString());
        return new Program(name, Stream.concat(java, arguments.stream()).toList());
    }

    /** As the launcher and the image have it, which also starts faster. */
    private static Path unpack(String module) {
        Path jar = Workspace.REPOSITORY.resolve(module + "/target/" + module + ".jar");
        if (module.equals("cli")) {
            return jar;
        }
        Path folder = Workspace.folder("apps/" + module);
        var command = List.of(
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-Djarmode=tools",
                "-jar",
                jar.toString(),
                "extract",
                "--destination",
                folder.toString());
        new Program("unpack", command).runToSuccess();
        return folder.resolve(jar.getFileName());
    }

    public Client client() {
        return new Client(url(), null);
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** Where it answers health checks and Prometheus. */
    public String managementAddress() {
        return "127.0.0.1:" + healthPort;
    }

    public Program program() {
        return program;
    }

    public void kill() {
        program.kill();
        frozen = false;
    }

    /** It keeps its connections and answers nothing, until {@link Shop#heal}. */
    public void freeze() {
        program.signal("STOP");
        frozen = true;
    }

    public void revive() {
        if (frozen) {
            program.signal("CONT");
            frozen = false;
        } else if (!program.isAlive()) {
            program.start();
        }
    }

    public void awaitReady() {
        var health = new Client("http://" + managementAddress(), null);
        program.awaitReady(
                () -> health.once("GET", "/actuator/health/readiness", null).status() == 200);
    }
}
