package dev.stampede.e2e.upgrade;

import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The releases that shops upgrade from. The jars of each are built once, and kept in the launcher's cache. */
enum Release {
    FIRST("fb0f9cf"),
    SECOND("1ca7101");

    static final List<String> SERVICES =
            List.of("gateway", "auth", "catalog", "cart", "seckill", "order", "pay-sandbox");

    private static final String JAVA_HOME = System.getProperty("java.home");

    final String commit;

    Release(String commit) {
        this.commit = commit;
    }

    void build() {
        Path script = Repository.ROOT.resolve(".ci/build-release");
        var command = Stream.concat(Stream.of("bash", script.toString(), commit, jars().toString()), SERVICES.stream());
        new Program("build-release", command.toList())
                .with("JAVA_HOME", JAVA_HOME)
                .runToSuccess();
    }

    /** Set up to start quickly. Only auth, which signs a token for each buyer, needs the optimising compiler. */
    Program program(String service, List<String> arguments) {
        var java = Stream.of(
                Path.of(JAVA_HOME, "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-DisplayVMOutput",
                service.equals("auth")
                        ? "-XX:CompilerDirectivesFile=" + Repository.ROOT.resolve("infra/optimise-only-hot-code.json")
                        : "-XX:TieredStopAtLevel=1",
                "-XX:-BytecodeVerificationRemote",
                "-Djdk.virtualThreadScheduler.parallelism=128",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-jar",
                jars().resolve(service, service + ".jar").toString());
        return new Program(
                "release-" + service, Stream.concat(java, arguments.stream()).toList());
    }

    private Path jars() {
        String chosen = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        Path caches = chosen.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(chosen);
        return caches.resolve("stampede", "release-" + commit).toAbsolutePath();
    }
}
