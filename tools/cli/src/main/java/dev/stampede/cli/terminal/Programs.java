package dev.stampede.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Runs other programs. */
public final class Programs {
    private Programs() {}

    /** All that it printed. Fails with that if it does. */
    public static String output(ProcessBuilder command) {
        try {
            Process process = command.redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new Failure(String.join(" ", command.command()) + " failed:\n" + output);
            }
            return output;
        } catch (IOException e) {
            throw new Failure("could not run " + command.command().getFirst() + ": " + e.getMessage());
        }
    }
}
