package dev.stampede.common.usage;

import java.util.List;
import org.springframework.beans.factory.annotation.Value;

/** Measures the service that it runs in. */
public final class OwnUsage implements UsageSource {
    private final String service;

    public OwnUsage(@Value("${spring.application.name}") String service) {
        this.service = service;
    }

    @Override
    public List<ProcessUsage> sample() throws InterruptedException {
        long start = System.nanoTime();
        double before = cpuSeconds();
        Thread.sleep(ProcessUsage.SAMPLE);
        return List.of(ProcessUsage.of(service, cpuSeconds() - before, (System.nanoTime() - start) / 1e9));
    }

    private static double cpuSeconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }
}
