package dev.stampede.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.testcontainers.DockerClientFactory;

/** This test run's folder under the module's {@code target/}, with the shop's secrets and each server's data and log. */
public final class Workspace {

    private static final Logger log = LoggerFactory.getLogger(Workspace.class);

    public static final Path FOLDER = Path.of(
                    "target",
                    "servers-" + System.currentTimeMillis() + "-"
                            + ProcessHandle.current().pid())
            .toAbsolutePath();
    public static final Path SECRETS = FOLDER.resolve("secrets");

    static final boolean DOCKER = !Boolean.getBoolean("stampede.local-servers")
            && DockerClientFactory.instance().isDockerAvailable();

    /** Below the range for outgoing connections, so that none takes the port of a server that is down for a moment. */
    private static final AtomicInteger nextPort =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(21_000, 31_000));

    static {
        // A wait ends when its condition holds, so only a failure pays for the limit, and a slow machine needs it.
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
        log.info("Redis and MySQL run {}; logs are in {}", DOCKER ? "in containers" : "as local processes", FOLDER);
        new Program(
                        "make-secrets",
                        List.of(
                                "bash",
                                Repository.ROOT.resolve("infra/make-secrets").toString(),
                                SECRETS.toString()))
                .runToSuccess();
    }

    private Workspace() {}

    public static String secret(String path) {
        return read(SECRETS.resolve(path)).strip();
    }

    public static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path folder(String name) {
        try {
            return Files.createDirectories(FOLDER.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static int freePort() {
        while (true) {
            try (var probe = new ServerSocket(nextPort.getAndIncrement())) {
                return probe.getLocalPort();
            } catch (BindException taken) {
                log.debug("Trying the next port", taken);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
