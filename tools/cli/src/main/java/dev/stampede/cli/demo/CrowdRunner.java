package dev.stampede.cli.demo;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the load tool, one run at a time, and remembers the latest. The tool is a child process, so that its memory is
 * free again when it ends.
 */
final class CrowdRunner implements AutoCloseable {
    private static final Duration KEPT_FOR = Duration.ofHours(1);

    private final List<String> loadCommand;
    private final Duration timeLimit;
    private final InstantSource clock;

    private CrowdRun run = CrowdRun.NONE;
    private Instant keptUntil = Instant.MAX;
    private @Nullable Process tool;

    /** {@code loadCommand} already names the shop. A request adds only numbers to it. */
    CrowdRunner(List<String> loadCommand, Duration timeLimit, InstantSource clock) {
        this.loadCommand = loadCommand;
        this.timeLimit = timeLimit;
        this.clock = clock;
    }

    /** False if a crowd is under way. */
    synchronized boolean start(NewCrowd crowd) throws IOException {
        if (run.state() == CrowdRun.State.RUNNING) {
            return false;
        }
        var command =
                Stream.concat(loadCommand.stream(), crowd.loadFlags().stream()).toList();
        Process started = new ProcessBuilder(command).redirectErrorStream(true).start();
        tool = started;
        run = CrowdRun.STARTED;
        keptUntil = Instant.MAX;
        CompletableFuture.delayedExecutor(timeLimit.toMillis(), TimeUnit.MILLISECONDS)
                .execute(started::destroyForcibly);
        Thread.ofPlatform().name("crowd-output").daemon().start(() -> follow(started));
        return true;
    }

    synchronized CrowdRun latest() {
        return clock.instant().isBefore(keptUntil) ? run : CrowdRun.NONE;
    }

    /** Stops a crowd that is under way. */
    @Override
    public synchronized void close() {
        if (tool != null) {
            tool.destroyForcibly();
        }
    }

    private void follow(Process process) {
        try (BufferedReader output = process.inputReader()) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                addLine(line);
            }
        } catch (IOException e) {
            addLine("The load tool was stopped: " + e.getMessage());
            process.destroyForcibly();
        }
        end(process.onExit().join().exitValue() == 0);
    }

    private synchronized void addLine(String line) {
        run = run.withLine(line);
    }

    private synchronized void end(boolean passed) {
        run = run.ended(passed);
        keptUntil = clock.instant().plus(KEPT_FOR);
    }
}
