package dev.stampede.e2e.shop;

import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Runs this build's jars as the launcher and the image do, with the launcher's class archives if it has made them. */
public final class Jars {

    private static final Path INFRA = Repository.ROOT.resolve("infra");
    /** The scripts take Java from the PATH, and it must be the one that runs these tests. */
    private static final String PATH =
            Path.of(System.getProperty("java.home"), "bin") + File.pathSeparator + System.getenv("PATH");

    private static final Map<String, Path> UNPACKED = new ConcurrentHashMap<>();

    private Jars() {}

    /** Small and quick to start, because ten JVMs share a few cores and speed is not under test. */
    public static Program program(String module, String name, List<String> arguments) {
        Path jar = module.equals("cli") ? jarOf(module) : UNPACKED.computeIfAbsent(module, Jars::unpack);
        var command = Stream.of("bash", INFRA.resolve("run-jar").toString(), jar.toString());
        return new Program(name, Stream.concat(command, arguments.stream()).toList())
                .with("PATH", PATH)
                .with("STAMPEDE_CORES", "2")
                .with("STAMPEDE_MEMORY", "4g")
                .with("STAMPEDE_JAVA_OPTIONS", "-XX:-BytecodeVerificationRemote")
                // Hashing passwords needs the optimising compiler.
                .with("STAMPEDE_QUICK_START", module.equals("auth") ? "" : "true");
    }

    /** Side by side, which is quicker than one at each service's first start. */
    public static void unpackAll(List<String> services) {
        services.parallelStream().forEach(service -> UNPACKED.put(service, unpack(service)));
    }

    static void startZipkin(int port) {
        String jar = Repository.targetOf("e2e").resolve("zipkin.jar").toString();
        new Program(
                        "zipkin",
                        List.of(
                                "bash",
                                INFRA.resolve("run-zipkin").toString(),
                                jar,
                                "127.0.0.1",
                                Integer.toString(port)))
                .with("PATH", PATH)
                .start();
    }

    private static Path jarOf(String module) {
        return Repository.targetOf(module).resolve(module + ".jar");
    }

    private static Path unpack(String service) {
        Path folder = Workspace.folder("apps/" + service);
        var command = List.of(
                "bash", INFRA.resolve("unpack").toString(), jarOf(service).toString(), folder.toString());
        new Program("unpack", command).with("PATH", PATH).runToSuccess();
        return folder.resolve(service + ".jar");
    }
}
