package dev.stampede.cli.demo;

import dev.stampede.cli.command.StampedeCommand;
import dev.stampede.cli.terminal.Failure;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The shop's {@code crowd} process. It is hidden from the help, because the launcher and compose start it. */
@Command(
        name = "crowd-server",
        hidden = true,
        description = "Runs 'crowd' whenever the control room asks for a crowd, until stopped.")
public final class CrowdServerCommand extends StampedeCommand.OnShop {
    private static final Duration LONGEST_RUN = Duration.ofMinutes(10);

    @Option(names = "--address", paramLabel = "HOST", description = "Where to listen. Default: 127.0.0.1.")
    String address = "127.0.0.1";

    @Option(names = "--port", paramLabel = "N", required = true, description = "The port to listen on.")
    int port;

    @Mixin
    ShopParts parts = new ShopParts();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Failure.unlessBetween("--port", port, 1, 65535);
        String credential = parts.secret("service-credential");
        Failure.when(credential.length() < 32, "the secret service-credential must have at least 32 characters");
        URI gateway = url();

        var runner = new CrowdRunner(loadCommand(gateway), LONGEST_RUN, InstantSource.system());
        var server = new CrowdServer(new InetSocketAddress(address, port), credential, runner);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        terminal().note("Listening on %s:%d. Crowds go to %s.".formatted(address, server.port(), gateway));
        Thread.currentThread().join(); // Until the process is stopped.
        return 0;
    }

    /** The jar that this process runs from. The child inherits the admin's password and STAMPEDE_HOME. */
    private List<String> loadCommand(URI gateway) {
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-Djdk.virtualThreadScheduler.parallelism=128", // infra/run-jar says why.
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--sun-misc-unsafe-memory-access=allow",
                "-jar",
                System.getProperty("java.class.path"),
                "crowd",
                "--url=" + gateway);
        return Stream.concat(command.stream(), parts.asFlags().stream()).toList();
    }
}
