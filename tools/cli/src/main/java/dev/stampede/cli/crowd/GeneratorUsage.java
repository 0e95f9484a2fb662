package dev.stampede.cli.crowd;

import dev.stampede.cli.http.Connection;
import dev.stampede.cli.http.Connections;
import java.lang.management.ManagementFactory;

/**
 * The processor time that this program, the load generator, used while it was sending.
 *
 * @param cpuMicrosPerRequest of the whole process, so with the JIT compiler and the garbage collector
 * @param cores of the whole process too: 1 is one core, all the time
 * @param wasTheLimit true if the sending thread had no time to spare, so that the server might have done more
 */
public record GeneratorUsage(long requests, double cpuMicrosPerRequest, double cores, boolean wasTheLimit) {
    /** A thread that never waits still loses some time to other processes. */
    private static final double BUSY_SHARE = 0.8;

    /** Counters at one moment. */
    record Reading(long requests, long processCpuNanos, long threadCpuNanos, long clockNanos) {
        static Reading of(Connections connections) {
            return connections.call(() -> new Reading(
                    connections.all().stream()
                            .mapToLong(Connection::requestsSent)
                            .sum(),
                    ProcessHandle.current()
                            .info()
                            .totalCpuDuration()
                            .orElseThrow()
                            .toNanos(),
                    ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime(),
                    System.nanoTime()));
        }
    }

    static GeneratorUsage between(Reading before, Reading after) {
        long requests = after.requests() - before.requests();
        double processCpu = (double) (after.processCpuNanos() - before.processCpuNanos());
        double threadCpu = (double) (after.threadCpuNanos() - before.threadCpuNanos());
        double elapsed = (double) (after.clockNanos() - before.clockNanos());
        return new GeneratorUsage(
                requests,
                Math.round(processCpu / 100 / Math.max(1, requests)) / 10.0,
                Math.round(100 * processCpu / elapsed) / 100.0,
                threadCpu / elapsed >= BUSY_SHARE);
    }

    public String describe() {
        return "%.0f microseconds of processor time per request, %.2f cores".formatted(cpuMicrosPerRequest, cores);
    }
}
