package dev.stampede.cli.grade;

import dev.stampede.cli.adapter.Adapter;
import dev.stampede.cli.adapter.Database;
import dev.stampede.cli.adapter.RedisConnection;
import dev.stampede.cli.targets.Settings;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folders of {@code learn/build-your-own} and the learner's copy: how to make, build and run them. The launcher and
 * compose name throwaway servers in {@code COURSE_MYSQL}, {@code COURSE_REDIS} and {@code COURSE_PASSWORD}.
 */
record Course(Settings settings) {

    static final int STEPS = 9;

    private static final String DATABASE = "graded";
    private static final int REDIS_DATABASE = 15;
    private static final Pattern SUMMARY_OF_TESTS =
            Pattern.compile("(?ms)^\\[ERROR] (Failures|Errors): ?$.*?^\\[ERROR] Tests run:.*?$");
    private static final Map<String, String> TEST_OF_TOPIC = new TreeMap<>(Map.of(
            "token-bucket",
            "TokenBucketTest",
            "jwt",
            "JwtServiceTest",
            "cart",
            "HashCartTest",
            "payment-polling",
            "PaymentPollingQueueTest",
            "lock",
            "RedisLockTest"));

    Path step(int number) {
        return finished("step-" + number);
    }

    Path topics() {
        return finished("topics");
    }

    Path mine() {
        Failure.when(
                !Files.exists(copy().resolve("pom.xml")), "there is no " + copy() + " yet. Make it with: grade --init");
        return copy();
    }

    /** Makes the learner's copy: step 1 with its purchase left blank, or a finished step to go on from. */
    Path makeCopy(@Nullable Integer fromStep) {
        Failure.when(Files.exists(copy()), copy() + " exists, and may hold your work. Move it away first.");
        try {
            copyFiles(topics(), "src/test");
            if (fromStep == null) {
                copyFiles(step(1), "src");
                copyFiles(finished("skeleton"), "");
            } else {
                copyFiles(finished("skeleton"), "");
                copyFiles(step(fromStep), "src");
            }
            return copy();
        } catch (IOException e) {
            throw new Failure("could not make " + copy() + ": " + e);
        }
    }

    /** Builds the seckill in that folder, empties the servers, and returns the command that starts it. */
    ProcessBuilder prepare(Path folder, URI url) {
        Programs.output(maven(folder, "package", "-Dmaven.test.skip=true"));
        try (var mysql = new Database(mysqlUrl(""));
                var redis = new RedisConnection(redisUrl())) {
            mysql.run("DROP DATABASE IF EXISTS " + DATABASE, List.of());
            mysql.run("CREATE DATABASE " + DATABASE, List.of());
            redis.run(List.of("FLUSHDB"));
        }
        // Without the optimising compiler and the verifier it starts in half the time, and the crash stage starts it
        // often.
        var java = new ProcessBuilder(
                "java",
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-jar",
                folder.resolve("target/seckill.jar").toString());
        java.environment()
                .putAll(Map.of(
                        "SERVER_PORT", Integer.toString(url.getPort()),
                        "SPRING_DATASOURCE_URL", mysqlUrl(DATABASE),
                        "SPRING_DATASOURCE_USERNAME", "learner",
                        "SPRING_DATASOURCE_PASSWORD", variable("COURSE_PASSWORD"),
                        "SPRING_DATA_REDIS_URL", redisUrl()));
        return java;
    }

    /** The plain contract, with a way into MySQL. */
    Adapter adapter() {
        return Adapter.read("plain", Map.of("GRADE_MYSQL", mysqlUrl(DATABASE)));
    }

    static URI freeAddress() {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return URI.create("http://127.0.0.1:" + socket.getLocalPort());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a topic's test, and returns what has failed, if anything. */
    Optional<String> failuresOfTopic(Path folder, String typed) {
        String test = TEST_OF_TOPIC.get(typed.strip().toLowerCase(Locale.ROOT).replaceAll("[ _]", "-"));
        if (test == null) {
            throw new Failure("there is no topic called '%s'. There are: %s"
                    .formatted(typed, String.join(", ", TEST_OF_TOPIC.keySet())));
        }
        ProcessBuilder maven = maven(folder, "test", "-Dtest=" + test);
        maven.environment().put("SPRING_DATA_REDIS_URL", redisUrl());
        try {
            Programs.output(maven);
            return Optional.empty();
        } catch (Failure failed) {
            // Without Maven's summary of the tests, it was the build that failed.
            return Optional.of(SUMMARY_OF_TESTS
                    .matcher(String.valueOf(failed.getMessage()))
                    .results()
                    .findFirst()
                    .orElseThrow(() -> failed)
                    .group());
        }
    }

    private ProcessBuilder maven(Path folder, String... arguments) {
        var command = new ProcessBuilder("mvn", "--batch-mode", "--quiet").directory(folder.toFile());
        command.command().addAll(List.of(arguments));
        return command;
    }

    private void copyFiles(Path folder, String part) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve(part))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path to = copy().resolve(folder.relativize(file));
                Files.createDirectories(to.resolveSibling(""));
                Files.copy(file, to, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private Path copy() {
        return settings.variable("COURSE_COPY").map(Path::of).orElseGet(() -> root().resolve("my-seckill"));
    }

    private Path finished(String name) {
        return root().resolve("learn/build-your-own").resolve(name);
    }

    private Path root() {
        return Path.of(variable("COURSE_ROOT"));
    }

    private String mysqlUrl(String database) {
        return "jdbc:mysql://%s/%s?user=learner&password=%s&sslMode=DISABLED&allowPublicKeyRetrieval=true&rewriteBatchedStatements=true"
                .formatted(variable("COURSE_MYSQL"), database, variable("COURSE_PASSWORD"));
    }

    private String redisUrl() {
        return "redis://:%s@%s/%d".formatted(variable("COURSE_PASSWORD"), variable("COURSE_REDIS"), REDIS_DATABASE);
    }

    private String variable(String name) {
        return settings.variable(name)
                .orElseThrow(
                        () -> new Failure(
                                "the course needs Maven, MySQL and Redis. Run it as ./stampede grade, or as docker compose run --rm grade."));
    }
}
