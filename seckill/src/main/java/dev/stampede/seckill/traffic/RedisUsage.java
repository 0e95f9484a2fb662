package dev.stampede.seckill.traffic;

import dev.stampede.common.redis.Masters;
import dev.stampede.common.usage.ProcessUsage;
import dev.stampede.common.usage.UsageSource;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Measures the masters of Redis. A cluster's are numbered in the order of their run ids. */
@Component
class RedisUsage implements UsageSource {
    private final Masters redis;
    private final Partitions partitions;

    RedisUsage(Masters redis, Partitions partitions) {
        this.redis = redis;
        this.partitions = partitions;
    }

    @Override
    public List<ProcessUsage> sample() throws InterruptedException {
        long start = System.nanoTime();
        Map<String, Double> before = cpuSecondsByRunId();
        Thread.sleep(ProcessUsage.SAMPLE);
        double elapsed = (System.nanoTime() - start) / 1e9;
        Map<String, Double> after = cpuSecondsByRunId();

        List<ProcessUsage> usages = new ArrayList<>();
        after.forEach((runId, cpuSeconds) -> {
            String name = after.size() == 1 ? "redis" : "redis #" + (usages.size() + 1);
            usages.add(ProcessUsage.of(name, cpuSeconds - before.getOrDefault(runId, cpuSeconds), elapsed));
        });
        return usages;
    }

    /** Partitions that share a master give the same run id. */
    private Map<String, Double> cpuSecondsByRunId() {
        Map<String, Double> cpuSeconds = new TreeMap<>();
        for (int partition = 0; partition < partitions.count(); partition++) {
            RedisInfo info = RedisInfo.read(redis, TicketStreams.key(partition), "default");
            cpuSeconds.put(info.text("run_id"), info.number("used_cpu_sys") + info.number("used_cpu_user"));
        }
        return cpuSeconds;
    }
}
