package dev.stampede.cli.demo;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Runs the load tool, one run at a time, and remembers the latest. The tool is a child process, so that its memory is
 * free again when it ends.
 */
final class CrowdRunner implements AutoCloseable {
    private static final Duration KEPT_FOR = Duration.ofHours(1);

    /** They click slowly and steadily, so that there is time to watch a fault and its healing. */
    private static final List<String> CROWD_FOR_A_FAULT =
            List.of("--visitors=1000", "--stock=800", "--arrive-over=2", "--click-within=40");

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

    /** Throws a {@link Problem} if a crowd is under way, or the tool cannot start. */
    synchronized void start(List<String> flags) {
        if (run.state() == CrowdRun.State.RUNNING) {
            var cause = new Problem.Cause("crowd_running", "A crowd is already under way.");
            throw new Problem(409, "Conflict", "crowd_running", cause);
        }
        Process started =
                launch(Stream.concat(loadCommand.stream(), flags.stream()).toList());
        tool = started;
        run = CrowdRun.STARTED;
        keptUntil = Instant.MAX;
        CompletableFuture.delayedExecutor(timeLimit.toMillis(), TimeUnit.MILLISECONDS)
                .execute(started::destroyForcibly);
        Thread.ofPlatform().name("crowd-output").daemon().start(() -> follow(started));
    }

    /** Into the crowd that is under way, or else into a new one. Throws a {@link Problem} if the crowd takes no fault now. */
    synchronized void inject(DemoFault fault) throws IOException {
        if (!run.takesFault()) {
            var cause = new Problem.Cause(
                    "fault_under_way",
                    "The last fault has not healed yet, or the crowd is being checked. Try again in a moment.");
            throw new Problem(409, "Conflict", "fault_under_way", cause);
        }
        if (run.state() != CrowdRun.State.RUNNING) {
            start(CROWD_FOR_A_FAULT);
        }
        Writer input = requireNonNull(tool).outputWriter();
        input.write(fault.jsonName() + "\n");
        input.flush();
        run = run.withFaultAsked();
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

    private static Process launch(List<String> command) {
        try {
            return new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            String why = String.valueOf(e.getMessage());
            var cause = new Problem.Cause(
                    null, "load_tool_failed", Map.of("cause", why), "The load tool did not start: " + why);
            throw new Problem(500, "Internal Server Error", "internal_error", cause);
        }
    }

    private void follow(Process process) {
        try (BufferedReader output = process.inputReader()) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                addLine(line);
            }
        } catch (IOException | JacksonException e) {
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
