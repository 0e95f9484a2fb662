package dev.stampede.cli.load;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;

import dev.stampede.cli.targets.ProcessUsage;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.terminal.Waiting;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/** Asks the shop how busy its processes are. */
final class UsageSampler {
    private final Shop shop;
    private final Queue<ProcessUsage> samples = new ConcurrentLinkedQueue<>();

    UsageSampler(Shop shop) {
        this.shop = shop;
    }

    /** Once a second. */
    void sampleWhile(BooleanSupplier goesOn) {
        while (goesOn.getAsBoolean()) {
            long nextAt = System.currentTimeMillis() + 1000;
            samples.addAll(shop.usage());
            Waiting.pause(nextAt - System.currentTimeMillis());
        }
    }

    /** The averages of the samples so far. Empty if the shop gave none. */
    List<ProcessUsage> busiestFirst() {
        var averages = samples.stream().collect(groupingBy(ProcessUsage::name, averagingDouble(ProcessUsage::cores)));
        return averages.entrySet().stream()
                .map(average -> new ProcessUsage(average.getKey(), Math.round(average.getValue() * 1000) / 1000.0))
                .sorted(Comparator.comparingDouble(ProcessUsage::cores).reversed())
                .toList();
    }
}
