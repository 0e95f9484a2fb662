package dev.stampede.common.usage;

import java.time.Duration;

/**
 * How busy one process was during a sample.
 *
 * @param cores 1 for a process that kept one core busy
 */
public record ProcessUsage(String name, double cores) {
    /** A service answers with its own usage, and that of the servers it reports on. */
    public static final String PATH = "/internal/usage";

    public static final Duration SAMPLE = Duration.ofSeconds(1);

    public static ProcessUsage of(String name, double cpuSeconds, double elapsedSeconds) {
        return new ProcessUsage(name, Math.round(1000 * cpuSeconds / elapsedSeconds) / 1000.0);
    }
}
