package dev.stampede.cli.load;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;

import dev.stampede.cli.shop.ProcessUsage;
import dev.stampede.cli.shop.Shop;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/** Asks the shop, once a second while a crowd runs, how busy its processes are. */
final class UsageSampler {
    private final Shop shop;
    private final Queue<ProcessUsage> samples = new ConcurrentLinkedQueue<>();
    private volatile boolean stopped;

    UsageSampler(Shop shop) {
        this.shop = shop;
    }

    void start() {
        Thread.ofPlatform().daemon().start(() -> {
            while (!stopped) {
                long nextAt = System.nanoTime() + Duration.ofSeconds(1).toNanos();
                List<ProcessUsage> sample = shop.usage();
                // A sample that outlasts the crowd has measured an idle shop.
                if (!stopped) {
                    samples.addAll(sample);
                }
                LockSupport.parkNanos(nextAt - System.nanoTime());
            }
        });
    }

    void stop() {
        stopped = true;
    }

    /** The averages. Empty if the shop gave no sample. */
    List<ProcessUsage> busiestFirst() {
        return samples.stream()
                .collect(groupingBy(ProcessUsage::name, averagingDouble(ProcessUsage::cores)))
                .entrySet()
                .stream()
                .map(average -> new ProcessUsage(average.getKey(), Math.round(average.getValue() * 1000) / 1000.0))
                .sorted(Comparator.comparingDouble(ProcessUsage::cores).reversed())
                .toList();
    }
}
