package dev.stampede.cli.bench;

import dev.stampede.cli.targets.ThrowawayShop;
import dev.stampede.cli.terminal.Programs;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** The memory that the shop's processes use. */
record Gauges(ThrowawayShop throwaway) {
    double residentMebibytes() {
        List<String> pids =
                JsonMapper.shared().readTree(throwaway.run("status", "--json")).findValuesAsString("pid");
        String kibibytes = Programs.output(new ProcessBuilder("ps", "-o", "rss=", "-p", String.join(",", pids)));
        return kibibytes
                        .lines()
                        .map(String::strip)
                        .mapToDouble(Double::parseDouble)
                        .sum()
                / 1024;
    }

    /** Of the three services on the purchase path together, after a full collection. */
    double liveHeapMebibytes() {
        double bytes = 0;
        for (String name : List.of("gateway-1", "seckill-1", "order-1")) {
            String pid = Long.toString(throwaway.process(name).pid());
            String histogram = Programs.output(new ProcessBuilder("jcmd", pid, "GC.class_histogram"));
            // Its last line is "Total", the number of objects, and their bytes.
            bytes += Double.parseDouble(histogram.substring(histogram.strip().lastIndexOf(' ')));
        }
        return bytes / (1 << 20);
    }
}
