package dev.stampede.cli.terminal;

/** Ends a command. The message is all the user sees, so it names the cause. */
public final class Failure extends RuntimeException {
    public Failure(String message) {
        super(message);
    }

    public static void when(boolean refused, String reason) {
        if (refused) {
            throw new Failure(reason);
        }
    }

    /** Fails unless a flag's value is from {@code min} to {@code max}. */
    public static void unlessBetween(String flag, long value, long min, long max) {
        if (value < min || value > max) {
            throw new Failure("%s must be from %d to %d, not %d".formatted(flag, min, max, value));
        }
    }
}
