package dev.stampede.chassis;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.usage.ProcessUsage;
import dev.stampede.common.usage.UsageSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Gives the gateway this service's part of {@code GET /api/admin/usage}. */
@RestController
class UsageController {
    private final OutageLog outages = new OutageLog(UsageController.class);
    private final List<UsageSource> sources;

    UsageController(List<UsageSource> sources) {
        this.sources = sources;
    }

    /** The sources run in parallel, so they measure the same second. A source that fails is left out. */
    @GetMapping(ProcessUsage.PATH)
    List<ProcessUsage> sample() throws InterruptedException {
        List<ProcessUsage> usages = new ArrayList<>();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var samples = sources.stream()
                    .map(source -> threads.submit(source::sample))
                    .toList();
            for (var sample : samples) {
                try {
                    usages.addAll(sample.get());
                } catch (ExecutionException failure) {
                    outages.warn("A process could not be measured", failure);
                }
            }
        }
        return usages;
    }
}
