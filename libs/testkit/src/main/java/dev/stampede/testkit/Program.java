package dev.stampede.testkit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A child process that writes to a log file and does not outlive the tests. */
public final class Program implements Server {

    private final ProcessBuilder builder;
    private final Path logFile;
    private @Nullable Process process;

    public Program(String name, List<String> command) {
        logFile = Workspace.folder("logs").resolve(name + ".log");
        builder = new ProcessBuilder(command)
                .directory(Workspace.FOLDER.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile.toFile()));
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    public Program with(String variable, String value) {
        builder.environment().put(variable, value);
        return this;
    }

    @Override
    public void start() {
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException("./stampede test installs what the tests need and puts it on the PATH", e);
        }
    }

    /** Returns its exit status. */
    public int run() {
        start();
        return requireNonNull(process)
                .onExit()
                .orTimeout(5, TimeUnit.MINUTES)
                .join()
                .exitValue();
    }

    public void runToSuccess() {
        if (run() != 0) {
            throw new IllegalStateException(builder.command() + " failed:\n" + log());
        }
    }

    @Override
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    /** Sends a signal by name, such as {@code STOP} or {@code CONT}. */
    public void signal(String name) {
        new Program("signals", List.of("bash", "-c", "kill -" + name + " " + pid())).runToSuccess();
    }

    public long pid() {
        return requireNonNull(process).pid();
    }

    @Override
    public boolean isAlive() {
        return process != null && process.isAlive();
    }

    @Override
    public String log() {
        return Workspace.read(logFile);
    }
}
