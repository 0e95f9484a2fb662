package dev.stampede.cli.bench;

import dev.stampede.cli.terminal.Programs;
import dev.stampede.cli.throwaway.ThrowawayShop;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The memory that the shop's processes use. */
record Gauges(ThrowawayShop throwaway) {
    double residentMebibytes() {
        String pids = String.join(",", throwaway.processes().values());
        return Programs.output(new ProcessBuilder("ps", "-o", "rss=", "-p", pids))
                        .lines()
                        .mapToLong(kibibytes -> Long.parseLong(kibibytes.strip()))
                        .sum()
                / 1024.0;
    }

    /** Of the three services on the purchase path together, after a full collection. */
    double liveHeapMebibytes() {
        var pids = throwaway.processes();
        return Stream.of("gateway-1", "seckill-1", "order-1")
                .map(name -> Programs.output(new ProcessBuilder("jcmd", pids.get(name), "GC.class_histogram")))
                .mapToDouble(histogram -> first("(?m)^Total\\s+\\d+\\s+(\\d+)", histogram) / (1 << 20))
                .sum();
    }

    private static double first(String pattern, String text) {
        return Double.parseDouble(Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
