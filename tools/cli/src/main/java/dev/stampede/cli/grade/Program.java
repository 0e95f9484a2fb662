package dev.stampede.cli.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.adapter.Target;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The seckill under test, if the judge starts it. A kill takes all the processes that the command has started. */
final class Program implements AutoCloseable {

    private static final Duration LONGEST_START = Duration.ofSeconds(90);
    private static final int LOG_LINES_SHOWN = 25;

    private final ProcessBuilder command;
    private final URI url;
    private final Path log;
    private final Thread onExit = new Thread(this::kill);
    private @Nullable Process process;
    private List<ProcessHandle> family = List.of();
    private long killedAt;

    /** Starts it, and waits until it answers. */
    static Program start(ProcessBuilder command, URI url) {
        Failure.when(
                Target.answers(url),
                "something answers at " + url + " already. Stop it, so that the judge can start its own.");
        var program = new Program(command, url);
        Runtime.getRuntime().addShutdownHook(program.onExit);
        program.start();
        return program;
    }

    private Program(ProcessBuilder command, URI url) {
        try {
            log = Files.createTempFile("stampede-grade-", ".log");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        log.toFile().deleteOnExit();
        this.command = command.redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
        this.url = url;
    }

    void start() {
        Failure.when(
                Target.answers(url),
                "the seckill still answers after the kill. --run needs a command that stays in the foreground and is the seckill's parent.");
        Process started = launch();
        boolean isOver = Waiting.eventually(LONGEST_START, () -> !started.isAlive() || Target.answers(url));
        if (!isOver || !started.isAlive()) {
            String how = isOver
                    ? "ended with status " + started.exitValue()
                    : "did not answer at %s within %d s".formatted(url, LONGEST_START.toSeconds());
            throw new Failure("the seckill " + how + ". " + lastOutput());
        }
    }

    private synchronized Process launch() {
        try {
            process = command.start();
            return process;
        } catch (IOException e) {
            throw new Failure("could not start the seckill: " + e.getMessage());
        }
    }

    synchronized boolean isRunning() {
        return process != null && process.isAlive();
    }

    /** Finding a process's children takes milliseconds, in which a sale can be over. */
    synchronized void prepareKill() {
        family = process == null
                ? List.of()
                : Stream.concat(Stream.of(process.toHandle()), process.descendants())
                        .toList();
    }

    /** As {@code kill -9} does. Returns when it was killed, also if it has been already. */
    synchronized long kill() {
        if (process != null) {
            if (family.isEmpty()) {
                prepareKill();
            }
            killedAt = System.currentTimeMillis();
            family.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
            // Its children end a moment after their parent, and only then is the port free.
            Waiting.eventually(Duration.ofSeconds(3), () -> !Target.answers(url));
            process = null;
            family = List.of();
        }
        return killedAt;
    }

    String lastOutput() {
        List<String> lines = last(LOG_LINES_SHOWN, line -> !line.matches("\\s+(at |\\.\\.\\. ).*"));
        return lines.isEmpty() ? "It has printed nothing." : "Its last output:\n" + String.join("\n", lines);
    }

    /** The lines that may say what is behind a 500, such as "java.lang.IllegalStateException: ..." or "KeyError: ...". */
    List<String> lastExceptions() {
        return last(3, line -> line.matches("(Caused by: )?[\\w.$]*(Exception|Error)(: .*)?"));
    }

    private List<String> last(int count, Predicate<String> wanted) {
        try {
            List<String> lines = new String(Files.readAllBytes(log), UTF_8)
                    .lines()
                    .filter(wanted)
                    .toList();
            return lines.reversed().stream().distinct().limit(count).toList().reversed();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }
}
