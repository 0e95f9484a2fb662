package dev.stampede.cli.bench;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.rig.Rig;
import dev.stampede.cli.terminal.Programs;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reactor.netty.http.client.HttpClient;

/** What the shop's processes use. */
record Gauges(Rig rig) {
    /** Processor time so far, by service. */
    Map<String, Duration> cpu() {
        var times = new TreeMap<String, Duration>();
        rig.processes()
                .forEach((name, pid) -> ProcessHandle.of(Long.parseLong(pid))
                        .flatMap(process -> process.info().totalCpuDuration())
                        .ifPresent(time -> times.merge(name.replaceFirst("-\\d$", ""), time, Duration::plus)));
        return times;
    }

    double residentMebibytes() {
        String pids = String.join(",", rig.processes().values());
        return Programs.output(new ProcessBuilder("ps", "-o", "rss=", "-p", pids))
                        .lines()
                        .mapToLong(kibibytes -> Long.parseLong(kibibytes.strip()))
                        .sum()
                / 1024.0;
    }

    /** Of the three services on the purchase path together, after a full collection. */
    double liveHeapMebibytes() {
        var pids = rig.processes();
        return Stream.of("gateway-1", "seckill-1", "order-1")
                .map(name -> Programs.output(new ProcessBuilder("jcmd", pids.get(name), "GC.class_histogram")))
                .mapToDouble(histogram -> first("(?m)^Total\\s+\\d+\\s+(\\d+)", histogram) / (1 << 20))
                .sum();
    }

    /** Tickets that MySQL does not have yet. */
    double backlog() {
        String metrics = HttpClient.create()
                .get()
                .uri("http://127.0.0.1:%d/actuator/prometheus"
                        .formatted(rig.url().getPort() + 4))
                .responseContent()
                .aggregate()
                .asString()
                .block(Duration.ofSeconds(10));
        return first("queue=\"orders\"} (\\S+)", requireNonNull(metrics));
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
