package dev.stampede.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.function.Supplier;
import tools.jackson.databind.json.JsonMapper;

/** Results go to {@code out} and everything else to {@code err}, so that results can be piped. */
public final class Terminal {
    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean interactive;

    private long progressShownAt = System.nanoTime();
    private boolean progressOnScreen;

    public Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
        this.out = out;
        this.err = err;
        this.interactive = interactive;
    }

    @SuppressWarnings("SystemConsoleNull") // Java 25 gives null again when there is no terminal.
    public static Terminal system() {
        Console console = System.console();
        return new Terminal(
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                console != null && console.isTerminal());
    }

    /** Shows nothing. */
    public static Terminal silent() {
        var nowhere = new PrintWriter(Writer.nullWriter());
        return new Terminal(nowhere, nowhere, false);
    }

    public PrintWriter out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    public void print(String result) {
        eraseProgress();
        out.println(result);
    }

    public void printJson(Object result) {
        print(JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(result));
    }

    public synchronized void note(String message) {
        eraseProgress();
        err.println(message);
    }

    public void progress(String what, long done, long total) {
        progress(() -> "%,d of %,d %s".formatted(done, total, what));
    }

    /** Cheap to call often: a screen gets one line that is redrawn, a log gets a line now and then. */
    public synchronized void progress(Supplier<String> line) {
        Duration sinceShown = Duration.ofNanos(System.nanoTime() - progressShownAt);
        if (sinceShown.toMillis() < (interactive ? 200 : 2000)) {
            return;
        }
        progressShownAt = System.nanoTime();
        eraseProgress();
        err.printf("  %s%s", line.get(), interactive ? "" : "\n");
        progressOnScreen = interactive;
    }

    private synchronized void eraseProgress() {
        if (progressOnScreen) {
            err.printf("\r\033[K");
            progressOnScreen = false;
        }
    }
}
